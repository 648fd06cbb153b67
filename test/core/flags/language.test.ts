import { expect, test } from "vitest";
import { LanguageSample, otherLanguageIn } from "../../../core/flags/language.ts";

const TEXTS = {
  en: "Close the valve before you start the pump. If it is still leaking, check that the seal has been fitted and that there are no cracks in it.",
  de: "Schließen Sie das Ventil, bevor Sie die Pumpe starten. Wenn es noch undicht ist, prüfen Sie, ob die Dichtung sitzt und keine Risse hat.",
  es: "Cierre la válvula antes de poner en marcha la bomba. Si todavía hay una fuga, compruebe que el sello está en su sitio y no tiene grietas por los lados.",
  ru: "Закройте клапан, прежде чем запускать насос. Если он всё ещё течёт, то проверьте, что прокладка на месте и в ней нет трещин.",
  zh: "启动水泵之前，请先关闭阀门。如果仍然漏水，请检查密封圈是否已经装好，上面是否有裂纹。",
  ja: "ポンプを起動する前にバルブを閉めてください。まだ漏れる場合は、シールが正しく付いているか確認してください。",
  hr: "Zatvorite ventil prije nego što pokrenete pumpu. Ako i dalje curi, provjerite je li brtva na svom mjestu i da na njoj nema pukotina.",
  sv: "Stäng ventilen innan du startar pumpen. Om den fortfarande läcker ska du kontrollera att tätningen sitter på plats och inte har några sprickor.",
};

function otherIn(texts, target) {
  const sample = new LanguageSample(texts.length);
  for (const text of texts) sample.add(text);
  return otherLanguageIn(sample, target);
}

const many = (text) => Array(50).fill(text);

test.each(Object.entries(TEXTS))("a text in %s is in no other language", (code, text) => {
  expect(otherIn(many(text), code)).toBeUndefined();
});

test.each([
  ["ru", "de"],
  ["es", "de"],
  ["en", "de"],
  ["de", "es"],
  ["en", "zh"],
  ["ja", "zh"],
  ["zh", "ja"],
  ["zh", "en"],
  ["en", "is"],
])("%s is told where %s is due", (code, target) => {
  expect(otherIn(many(TEXTS[code]), target)).toEqual({ code, share: expect.closeTo(1, 1) });
});

test.each([
  ["Croatian", "bs", TEXTS.hr],
  ["Latin letters", "sr", TEXTS.hr],
  ["Swedish", "da", TEXTS.sv],
  ["Spanish", "gl", TEXTS.es],
  ["German, for a dialect", "gsw", TEXTS.de],
  ["English, for a creole", "pcm", TEXTS.en],
  [
    "Kurdish, with words like French ones",
    "ku",
    "Di dema rakirina mifteyan de çewtî çêbû, lê ne ji ber te ye. Ma tu dixwazî ku ez dîsa biceribînim, an na? Ev ne ya me ye, û ya te ye.",
  ],
  ["code", "de", "for item in items: if item is not None and item in this: print(item) while all of them"],
  ["bare terms", "zh", "Cloud Platform Identity Provider, OAuth Token, Single Sign-On, Load Balancer"],
  ["English terms", "de", "Öffnen Sie die App Point of Sale und wählen Sie Terms and Conditions for the Buyer aus."],
  ["headings in Han characters", "ja", "東京都千代田区 設定変更 利用規約 個人情報保護方針 使用目的"],
])("%s is not held against an output in %s", (_, target, text) => {
  expect(otherIn(many(text), target)).toBeUndefined();
});

test("a large part in another language is told, in lines or inside one document, and a small part is not", () => {
  const mixed = (english) => Array.from({ length: 400 }, (_, index) => (index < english ? TEXTS.en : TEXTS.de));
  expect(otherIn(mixed(200), "de").share).toBeCloseTo(0.5, 1);
  expect(otherIn([mixed(200).join(" ")], "de").share).toBeCloseTo(0.5, 1);
  expect(otherIn(mixed(60), "de")).toBeUndefined();
});

test("a sample stays small, however long the text", () => {
  const sample = new LanguageSample(1000);
  for (let line = 0; line < 1000; line++) sample.add(TEXTS.de.repeat(20));
  expect(sample.snippets.join("")).toHaveLength(4800);
});
