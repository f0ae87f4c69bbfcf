export const POLICY = `# Lantern Home Policy

## 1. Definitions

1.1 "Vacant" means that nobody has slept in the home for more than 40 nights in a row.

## 2. Water

2.1 We pay for damage from a burst pipe or tank, subject to clause 6.1. You bear the first £175 of each claim.

2.2 We pay for damage from a river that bursts its banks.

## 3. Theft

3.1 We pay up to £900 for a bicycle stolen from a locked garage. Keep the receipt somewhere safe.

## 4. Garden

We do not cover:

- fences and gates blown down by wind
- plants killed by frost

## 6. General exclusions

6.1 Nothing is paid while the home is Vacant.
`;

export const BURST_PIPE = "Is damage from a burst pipe covered?";
export const BICYCLE = "How much do I get for a stolen bicycle?";
