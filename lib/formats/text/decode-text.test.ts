import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText } from "./decode-text";

test.each([
  ["latin1", "The excess is £250."],
  ["latin1", "Größe: 3 m², Gebühr für Schäden"],
  ["latin1", "¿Cubre daños? Sí, también a 40 °C."],
  ["windows-1252", "We don’t pay for “wear” – up to €50…"],
  ["windows-1252", "Dégâts des eaux : déclarez-les à l’assureur."],
  ["macintosh", "We don’t pay for “wear” in a café."],
  ["macintosh", "Gebühr für Schäden"],
  ["cp850", "Gebühr für Schäden an Geräten"],
  ["windows-1250", "Gwarancja obejmuje części i usługę, opłata 50 zł."],
  ["windows-1250", "Záruční doba běží ode dne převzetí zboží."],
  ["windows-1254", "Garanti süresi satın alındığı gün başlar."],
  ["windows-1257", "Garantija galioja dvejus metus nuo įsigijimo, išskyrus dėvėjimąsi."],
  ["windows-1251", "Гарантия действует два года со дня покупки."],
  ["windows-1251", "Model X: гарантия"],
  ["koi8-r", "Гарантия действует два года со дня покупки."],
  ["windows-1253", "Η εγγύηση ισχύει για δύο χρόνια από την ημέρα της αγοράς."],
  ["windows-1255", "האחריות תקפה לשנתיים מיום הרכישה של המוצר."],
  ["windows-1256", "الضمان ساري لمدة سنتين من تاريخ الشراء."],
  ["shift_jis", "保証期間はお買い上げの日から二年間です。"],
  ["euc-jp", "保証期間はお買い上げの日から二年間です。"],
  ["gbk", "本产品的保修期为自购买之日起两年。"],
  ["gbk", "名称,价格\n水泵,61"],
  ["big5", "本產品的保固期為自購買之日起兩年。"],
  ["euc-kr", "보증 기간은 구입한 날로부터 이 년입니다."],
  ["utf-16le", "本产品的保修期为自购买之日起两年，另有约定的除外。\n一切解释以本条款为准。"],
  ["utf-16be", "Гарантия действует два года."],
])("%s: %s", (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding))).toBe(text);
});

test("UTF-8 with one character pasted from Windows keeps both", () => {
  const bytes = Buffer.concat([
    Buffer.from("The café and the crêperie are both insured, with an excess of "),
    Buffer.from("£5", "latin1"),
  ]);
  expect(decodeText(bytes)).toBe("The café and the crêperie are both insured, with an excess of £5");
});

test("a declared encoding settles a short text, but never overrules UTF-8", () => {
  expect(decodeText(iconv.encode("Ł", "windows-1250"), "windows-1250")).toBe("Ł");
  expect(decodeText(Buffer.from("£"), "windows-1250")).toBe("£");
});

test("a terminal's colour codes are not text", () => {
  expect(decodeText(Buffer.from("\x1b[32mReady\x1b[0m"))).toBe("Ready");
});
