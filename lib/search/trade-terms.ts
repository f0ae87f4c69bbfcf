/**
 * Terms of art that policies and terms of sale share across publishers, each after the plain ways to say it.
 * The small models do not know that they mean the same. A business adds its own words as synonyms, and not here.
 */
export const TRADE_TERMS: [plain: string[], terms: string[]][] = [
  // Named perils
  [
    ["burst pipe", "pipe burst", "pipe has burst", "leaking pipe", "pipe leaked", "burst tank"],
    ["escape of water", "water leaking", "discharge of water"],
  ],
  [["burglar", "burglary", "break-in", "broken into", "stolen", "robbed"], ["theft"]],
  [
    ["vandal", "vandalised", "vandalized", "graffiti"],
    ["malicious damage", "vandalism"],
  ],
  [
    ["sinkhole", "sinking foundations", "cracks in the wall"],
    ["subsidence", "ground movement"],
  ],
  [
    ["gale", "high wind", "hurricane"],
    ["storm", "windstorm"],
  ],
  [["dropped", "spilled", "spilt", "by accident"], ["accidental damage"]],
  [
    ["power cut", "blackout"],
    ["power failure", "power outage"],
  ],
  // Exclusions and conditions
  [["worn out", "old age"], ["wear and tear"]],
  [
    ["house is empty", "left empty", "nobody living", "no one living"],
    ["unoccupied", "vacant"],
  ],
  [["on purpose"], ["deliberate", "intentional"]],
  [["already had", "existing illness"], ["pre-existing"]],
  [
    ["drunk", "drink driving"],
    ["under the influence", "alcohol"],
  ],
  [
    ["abroad", "overseas"],
    ["territorial limits", "international"],
  ],
  // Benefits and settlement
  [
    ["somewhere to stay", "somewhere to live", "temporary housing"],
    ["alternative accommodation", "loss of use"],
  ],
  [["find the leak", "locate the leak"], ["trace and access"]],
  [
    ["write-off", "written off", "totaled", "totalled"],
    ["total loss", "beyond economic repair"],
  ],
  [["new for old"], ["replacement cost"]],
  [["sued", "sue me"], ["legal liability"]],
  [["hire car", "loan car", "rental car"], ["courtesy car"]],
  [["deductible"], ["excess"]],
  [["excess"], ["deductible"]],
  // The contract and the sale
  [
    ["change my mind", "changed my mind"],
    ["cooling off", "right to cancel"],
  ],
  [["money back"], ["refund"]],
  [["send it back"], ["return"]],
  [
    ["pay late", "late payment"],
    ["grace period", "arrears"],
  ],
  [["guarantee"], ["warranty"]],
  [["ombudsman", "unhappy with"], ["complaint"]],
];
