import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { INFLECTION_LANGUAGES, readInflections, scoreInflections, tierIn } from "../../../bench/inflection-cases.ts";
import { coverageOf } from "../../../core/language/morphology.ts";
import { DICTIONARIES, SUPPORT } from "../../../core/language/support.ts";
import { Matcher } from "../../../core/terms/matcher.ts";
import { describeRealData, realPath } from "../../real-data.ts";
import { languageOf } from "../languages.ts";

const matchers = new Map();
function tierOf(code, term, text) {
  if (!matchers.has(code)) matchers.set(code, new Matcher(languageOf(code), "inflected"));
  return tierIn(matchers.get(code), term, text) ?? "missed";
}

/** Each row has a language, a term, its forms, and words that look like it but are not. The rows are model-written. */
const WORDS = `
  af | pomp | pompe | pompoen
  af | dag | dae | daal
  af | boom | bome | bomme
  ar | صمام | الصمام, والصمام, بالصمامات, للصمام, صمامه | صميم, تصميم
  ar | مضخة | المضخة, مضخات, مضختها, وبالمضخة | ضخم
  ar | مصنع | المصانع | صناعة
  ar | حُكم | الحكم, أحكام | الحكومات
  ar | لَجنَة | اللجان, للجنة | لجوء
  ar | مَادَّة | المواد | مدة
  ar | مَنطِق | المنطق | المنطقة
  az | nasos | nasosu, nasoslarda | nasosçu
  be | помпа | помпы, помпай, помпамі | помнік
  be | горад | гарады, гарадоў | гарадскі
  be | улада | ўлады | уладар
  bg | помпа | помпата, помпи, помпите | помощ
  bg | вятър | ветрове, вятъра | ветрило
  bg | ученик | учениците | учение
  bn | পাম্প | পাম্পের, পাম্পগুলি | পাম
  br | kador | kadorioù, gador | kado
  bs | ventil | ventila, ventilom | ventilator
  ca | vàlvula | vàlvules | valvular
  ca | origen | orígens | original
  ca | cas | casos | casa
  cs | čerpadlo | čerpadla, čerpadlem, čerpadel | čerpání
  cs | otevírat | otevírá, neotevírejte | otvor
  cy | pwmp | bwmp, phwmp | pwmpen
  cy | gwlad | gwledydd, wledydd | gwladol
  cy | myfyriwr | myfyrwyr, fyfyrwyr | myfyrio
  da | ventil | ventilen, ventilerne, ventilens | ventilation
  da | øje | øjne, øjnene | øre
  de | Laserdruck | Laserdrucks | Laserdrucker
  de | Schlauch | Schläuche, Schläuchen, Schlauchs | schlau
  de | Wahl | Wahlen | Wählen, wählt
  de | Teil | Teile, Teilen, Teils | teilen, Teilung, Teiler
  de | Teammitglied | Teammitglieder, Teammitgliedern | Teamgliederung
  de | Finanzberichte | Finanzbericht | Finanzberichtigung
  de | Prüfplan | Prüfpläne, Prüfplänen | Prüfplanung
  de | schließen | schließt, schloss, geschlossen | schließlich
  el | αντλία | αντλίες, αντλιών, αντλίας | άντληση
  el | σύστημα | συστήματος, συστήματα | συστηματικός
  el | γεγονός | γεγονότα, γεγονότος | γενικός
  en | organ | organs | organization, organic, organism
  en | analysis | analyses | analyst
  en | write | wrote, written, writing, writes | writer
  en | settings | setting | set
  eo | pumpilo | pumpilojn | pumpi
  es | organizar | organiza, organizó, organizado | organización, organismo
  es | nación | naciones | nacional
  es | entrada | entradas | entrar, entró
  es | red privada | redes privadas | red privatizada
  et | pump | pumba, pumpa, pumbaga, pumpade | pumpamine
  eu | ponpa | ponpak, ponparen, ponpetan, ponpekin | ponpatu
  fa | پمپ | پمپ‌ها, پمپ‌های | پمپاژ
  fa | منطقه | مناطق | منطق
  fa | رفتن | می‌رود, رفت | رفتار
  fi | pumppu | pumpun, pumppua, pumpuissa, pumppujen, pumppuun | pumpuli, pumppaus
  fi | laite | laitteen, laitetta, laitteiden | laitos
  fr | vanne | vannes | vannier
  fr | gouverner | gouverne, gouvernait | gouvernement, gouverneur
  fur | cjase | cjasis | cjasâl
  ga | caidéal | chaidéal, gcaidéal | caidreamh
  ga | córas | córais, chórais | córasach
  ga | cathair | cathrach, gcathracha | cathaoir
  gl | válvula | válvulas | valvular
  gu | છોકરો | છોકરાએ, છોકરાઓને | છોકરી
  he | שסתום | השסתום, ובשסתום, שסתומים, לשסתומי | סתום
  he | משאבה | המשאבות, משאבת | שאיבה
  he | ועדה | הוועדה, בוועדת | ועד
  he | ממשל | הממשל, ממשלו | הממשלה
  he | בית | בתים, לבתי | הביתי
  hi | मशीन | मशीनों, मशीनें | मशीनरी
  hi | कंपनी | कम्पनियाँ, कंपनियों | कंपन
  hr | crpka | crpke, crpkom, crpkama | crpilište
  hr | dio | dijela, dijelovi | dijeliti
  hr | novost | novosti, novošću | novih
  hu | szivattyú | szivattyút, szivattyúval, szivattyúkban | szivattyúzás
  hu | szelep | szeleppel, szelepet, szelepeinek | szelet
  hy | պոմպ | պոմպը, պոմպերի | պոմիդոր
  id | pompa | pompanya, memompa, dipompa | pemompaan
  is | dæla | dælan, dælur, dælunni | dæling
  it | valvola | valvole | valvolare
  it | motore | motori | motorino
  it | porto | porti | porte, portale
  it | nuovo | nuova, nuove | novità
  it | prendere | prende, preso | prenotare
  ka | ტუმბო | ტუმბოს, ტუმბოები | ტუმბვა
  ka | ქვეყანა | ქვეყნის, ქვეყნებში | ქვეყნიური
  kk | кітап | кітабы, кітаптардың | кітапхана
  ko | 밸브 | 밸브를, 밸브에서는, 밸브입니다, 밸브들의 | 밸런스
  ko | 설치하다 | 설치합니다, 설치했다, 설치하세요 | 설계하다
  la | machina | machinae, machinam | machinator
  lb | Pompel | Pompelen | Pompjee
  lt | siurblys | siurblio, siurbliai, siurbliams | siurbimas
  lv | sūknis | sūkņa, sūknim, sūkņi | sūknēšana
  mk | пумпа | пумпата, пумпи, пумпите | пумпање
  mk | решение | решенија, решението | решеност
  mn | насос | насосыг, насосын | нас
  mr | घर | घरात, घरांमध्ये | घरटे
  ms | pam | pamnya | pameran
  nb | ventil | ventilen, ventiler, ventilene | ventilasjon
  nb | del | deler, delen | deling
  ne | पम्प | पम्पहरू, पम्पको | पम
  nl | klep | kleppen | klepel
  nl | kraan | kranen | krant
  nl | bom | bommen | bomen
  nl | stad | steden | stadion
  nl | snel | sneller, snelle | snelheid
  nn | ventil | ventilen, ventilar, ventilane | ventilasjon
  no | bok | bøker, boken | bokser
  pa | ਮੁੰਡਾ | ਮੁੰਡੇ, ਮੁੰਡਿਆਂ | ਮੁੰਡਨ
  pl | zawór | zaworu, zaworze, zaworami | zaworowy
  pl | pompa wodna | pompy wodnej, pompą wodną | pompa wodorowa
  pt | botão | botões | botar
  pt | porto | portos | porta, portas
  pt | novo | nova, novas | novidade
  ro | pompă | pompa, pompei, pompelor | pompier
  ro | om | omul, oamenilor | omenie
  ru | насос | насоса, насосом, насосах | насосный
  ru | закрыть | закройте, закрыл, закрытый | закрытие
  sk | čerpadlo | čerpadla, čerpadlom, čerpadiel | čerpanie
  sk | ruka | rúk, ruke | rukáv
  sl | črpalka | črpalke, črpalko, črpalkami | črpanje
  sl | igra | iger, igre | igralec
  sq | pompë | pompa, pompën, pompat | pompim
  sr | пумпа | пумпе, пумпом, pumpu | пумпање
  sr | време | времена, vremenu | временски
  st | mosebetsi | mesebetsi | mosadi
  sv | spel | spelet, spelen | spelare, spelarna
  sv | ventil | ventilen, ventiler, ventilerna | ventilation
  sv | del | delar, delarna | delning
  ta | கணினி | கணினிகள், கணினியை | கணக்கு
  ta | மரம் | மரங்கள், மரத்தில் | மரபு
  tk | kitap | kitaby, kitaplar | kitaphana
  tr | pompa | pompayı, pompanın, pompalardan | pompacı
  tr | kapak | kapağı, kapaklar | kapalı
  tr | fren balatası | fren balataları, fren balatasını | fren balatacısı
  uk | насос | насоса, насосом, насосів | насосний
  uk | об'єкт | об’єкта, об'єктів | об'єктив
  ur | مشین | مشینوں, مشینیں | مشینری
  ur | مسئلہ | مسئلے, مسائل | مسلسل
  uz | tizim | tizimida, tizimlarni | tizimli
  yi | פּאָמפּע | פּאָמפּעס | פּאָמידאָר`
  .trim()
  .split("\n")
  .map((row) => row.split("|").map((cell) => cell.trim()));

describe("word forms", () => {
  test.each(WORDS)("in %s, %s is found as %s, and not as %s", (code, term, forms, others) => {
    const missed = forms.split(", ").filter((form) => tierOf(code, term, form) !== "inflected");
    const found = others.split(", ").filter((other) => tierOf(code, term, other) !== "missed");
    expect({ missed, found }).toEqual({ missed: [], found: [] });
  });

  test("every supported language has a row", () => {
    expect(new Set(WORDS.map(([code]) => code))).toEqual(new Set(SUPPORT.keys()));
  });

  test("a language without support accepts only the listed forms, and reads no data", () => {
    expect(coverageOf("sw")).toEqual({ method: "none", version: 1, files: [] });
    expect([tierOf("sw", "pampu", "Pampu"), tierOf("sw", "kitabu", "vitabu")]).toEqual(["exact", "missed"]);
  });

  test("a dictionary is not updated unnoticed: raise its language's version along with this list", () => {
    const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
    const versions = Object.keys(DICTIONARIES).map((name) => `${name}@${devDependencies[`dictionary-${name}`]}`);
    expect(versions).toEqual(
      `be@1.0.0 bg@2.0.0 br@2.0.0 ca@3.0.0 cs@4.0.0 cy@2.0.0 da@6.0.0 de@3.0.0 es@4.0.0 et@2.0.0 fr@3.0.0
      fur@1.0.3 ga@3.0.0 gl@2.1.2 hr@2.0.0 hu@3.0.0 hy@1.0.1 is@1.0.4 it@2.0.0 ka@1.1.0 la@1.0.3 lb@3.2.2 lt@2.0.0
      lv@2.0.0 mn@3.0.0 nb@3.0.0 nl@2.0.0 nn@2.2.0 pl@2.0.0 pt@4.0.0 ro@3.0.0 ru@3.0.0 sk@2.0.0 sl@3.0.0 sv@4.0.0
      tk@2.0.2 uk@4.0.0`.split(/\s+/),
    );
  });
});

test.each([
  ["de", "Typ", "die Kontotypen", "compound"],
  ["de", "Typ", "der Testplantyp", "compound"],
  ["de", "Typ", "der Dashboardtyp", "compound"],
  ["de", "Motor", "das Motoröl", "compound"],
  ["de", "Suche", "das Suchfeld", "compound"],
  ["de", "Arbeit", "der Arbeitsplan", "compound"],
  ["de", "Satz", "die Datensätze", "compound"],
  ["de", "Konto", "das Unterkonto", "compound"],
  ["de", "Teil", "das Gegenteil", "missed"],
  ["de", "Teil", "der Kostenvorteil", "missed"],
  ["de", "Teil", "teilweise", "missed"],
  ["de", "Art", "der Neustart", "missed"],
  ["de", "Ort", "das Passwort", "missed"],
  ["de", "Port", "der Export", "missed"],
  ["de", "Arbeit", "die Bearbeitung", "missed"],
  ["de", "Typ", "die Typisierung", "missed"],
  ["nl", "pomp", "de waterpompen", "compound"],
  ["nl", "deel", "het voordeel", "missed"],
  ["sv", "pump", "vattenpumpen", "compound"],
  ["sv", "del", "en fördel", "missed"],
  ["sv", "gata", "en gatukorsning", "compound"],
  ["sv", "skola", "ett skolbarn", "compound"],
  ["sv", "lösning", "systemlösningen", "compound"],
  ["sv", "vän", "vänskap", "missed"],
  ["sv", "port", "en transport", "missed"],
  ["nl", "deel", "het oordeel", "missed"],
  ["nb", "arbeid", "arbeidsløs", "missed"],
  ["hu", "kép", "fényképek", "compound"],
  ["hu", "rész", "részvény", "missed"],
  ["da", "pumpe", "vandpumpen", "compound"],
  ["fi", "pumppu", "vesipumpun", "compound"],
  ["fi", "tila", "tilaisuus", "missed"],
  ["et", "pump", "veepumbaga", "compound"],
  ["hu", "szelep", "nyomásszelepet", "compound"],
  ["ko", "밸브", "안전밸브를", "compound"],
  ["de", "auswählen", "Wählen Sie eine Datei aus.", "inflected"],
  ["de", "auswählen", "Er wählt die Datei, die fehlt, aus und geht.", "inflected"],
  ["de", "auswählen", "um sie auszuwählen", "inflected"],
  ["de", "auswählen", "die ausgewählte Datei", "inflected"],
  ["de", "eingeben", "Gib den Namen ein!", "inflected"],
  ["de", "auswählen", "Wählen Sie eine Datei.", "missed"],
  ["de", "auswählen", "Wählen Sie aus der Liste.", "missed"],
  ["de", "auswählen", "Wählen Sie. Das Licht ist aus.", "missed"],
  ["de", "auswählen", "Wählen Sie eine Nummer und schalten Sie das Gerät aus.", "missed"],
  ["nl", "uitschakelen", "Schakel het apparaat uit.", "inflected"],
  ["nl", "uitschakelen", "Het is uitgeschakeld.", "inflected"],
  ["nl", "uitschakelen", "om het apparaat uit te schakelen", "inflected"],
  ["nl", "uitschakelen", "Schakel het apparaat in.", "missed"],
])("compounds and separable verbs: in %s, %s in “%s” is %s", (code, term, text, tier) => {
  expect(tierOf(code, term, text)).toBe(tier);
});

test.each([
  ["he", "מַשְׁאֵבָה", "משאבה", "exact"],
  ["ar", "صِمَام", "صمـام", "exact"],
  ["ru", "насо́с", "насос", "exact"],
  ["ru", "ёмкость", "емкость", "exact"],
  ["ru", "йод", "иод", "missed"],
  ["mk", "ќе", "ке", "missed"],
  ["de", "Fußschalter", "FUSSSCHALTER", "exact"],
  ["el", "αντλίας", "ΑΝΤΛΙΑΣ", "exact"],
  ["tr", "ışık", "IŞIK", "exact"],
  ["tr", "iş", "İŞ", "exact"],
  ["tr", "Wi-Fi", "WI-FI", "exact"],
  ["tr", "Internet", "internet", "exact"],
  ["tr", "sınır", "sinir", "missed"],
  ["fr", "nœud", "noeud", "exact"],
  ["ro", "ştecăr", "ștecăr", "exact"],
  ["th", "น้ำ", "น\u0e4d\u0e49า", "exact"],
  ["hi", "फ़ैसला", "फैसला", "exact"],
  ["hi", "सुन्दर", "सुंदर", "exact"],
  ["uz", "oʻquvchi", "o'quvchi", "exact"],
  ["th", "แรง", "เเรง", "exact"],
  ["en", "WHO", "the doctor who leads", "missed"],
  ["en", "WHO", "Who leads?", "missed"],
  ["en", "WHO", "THE WHO LEADS", "exact"],
  ["en", "IT system", "it system", "missed"],
  ["en", "LED", "two LEDs", "inflected"],
  ["en", "AIDS", "hearing aids", "missed"],
  ["de", "NATO", "die Nato", "exact"],
  ["fr", "COVID-19", "la covid-19", "exact"],
  ["en", "SAVE AS", "Save as", "exact"],
  ["en", "pump", "PUMP", "exact"],
  ["de", "C", "in C++ geschrieben", "missed"],
  ["de", "C", "in C# geschrieben", "missed"],
  ["de", "C++", "in C geschrieben", "missed"],
  ["de", "C++", "in C + + geschrieben", "exact"],
  ["en", "long-term loan", "long term loans", "inflected"],
  ["de", "Joint Venture", "Joint-Venture-Kosten", "inflected"],
  ["de", "Audit-Protokoll", "im Auditprotokoll", "inflected"],
  ["ko", "안전 밸브", "안전밸브를", "inflected"],
  ["en", "in to", "into", "missed"],
  ["en", "reserve", "the reserves1 fell", "inflected"],
  ["de", "Strg", "Strg+C", "exact"],
])("spelling: in %s, %s in “%s” is %s", (code, term, text, tier) => {
  expect(tierOf(code, term, text)).toBe(tier);
});

describeRealData("inflected words in real sentences", () => {
  const LOOSER = { et: [90, 7], hu: [90, 7], tr: [90, 7], is: [80, 7] };

  test.each(INFLECTION_LANGUAGES)("nouns in %s are found, and their look-alikes are not", (code) => {
    const matcher = new Matcher(languageOf(code), "inflected");
    const nouns = readInflections(realPath("data"), code).filter(({ pos }) => pos === "NOUN");
    const { found, mistaken } = scoreInflections(nouns, (term, text) => tierIn(matcher, term, text) !== undefined);
    const [least, most] = LOOSER[code] ?? [95, 5];
    expect(found).toBeGreaterThanOrEqual(least);
    expect(mistaken).toBeLessThanOrEqual(most);
  });
});
