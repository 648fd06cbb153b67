/** The Indo-Aryan languages. */
import { borrowedPlurals } from "./arabic.ts";
import { adding, anyOf, irregular, type Paradigm, replacing, withChanges } from "./paradigm.ts";

export const BENGALI: Paradigm[] = [adding("(?:টি|টা|গুলি|গুলো|সমূহ|রা|েরা|দের)?(?:ের|র|য়ের|কে|ে|তে|য়|য়ে)?[ইও]?")];

const GUJARATI_CASE = "(?:ન(?:ો|ી|ું|ા|ાં|ે)|માં(?:થી|ન[ાીો])?|થી|એ|ે)?";

export const GUJARATI: Paradigm[] = [
  adding(`[ોઓ]?${GUJARATI_CASE}`),
  replacing("ો|ું", `ાં?ઓ?${GUJARATI_CASE}|ે`),
  { ...replacing("ો|ું", "ો|ી|ું"), needsPhrase: true },
  replacing("વું", "ે|ો|ી|ીને|ું|શે|શો|(?:[તવ્]ય?|ેલ)(?:ો|ી|ું|ા|ાં)|વામાં"),
];

// Folding has turned the Hindi ँ into ं.
const HINDI_VERB = "[नत](?:ा|े|ी|ीं)|कर|िए|इए|िये|(?:े|ें|ए|एं|ूं|ऊं|ो|ओ)ग[ाेी]";

export const HINDI: Paradigm[] = [
  adding("ों|ें|ओं|एं|यें|यों|यां"),
  replacing("ा", "े|ी|ों"),
  // The y between two vowels is optional: "रुपये" and "रुपए".
  replacing("या|आ|आं", "ए|एं|ई|ओं"),
  replacing("ी|िया", "ियां|ियों"),
  replacing("ई", "इयां|इयों"),
  replacing("ू", "ुओं|ुएं"),
  replacing("वां", "वें|वीं"),
  replacing("ना", `(?:${HINDI_VERB}|य?(?:ा|े|ी|ीं|ें)|ो|ओ|ई|ईं|ए|एं)?`),
  {
    stems: irregular(`
      करना किया किए किये की कीजिए, जाना गया गए गये गई गयी, देना दिया दिए दिये दी दें दीजिए,
      लेना लिया लिए लिये ली लें लीजिए, होना हुआ हुए हुई होगा होगी होंगे`),
    endings: "",
  },
];

/** A postposition is written together with its noun, after the oblique stem. */
const MARATHI_CASE = anyOf(
  "ला|ना|ने|नी|स|त|तून|तील|च(?:ा|ी|े|्या)|शी|हून|मध्ये|मधून|मधील|वर|वरून|वरील|साठी",
  "कडे|कडून|मुळे|द्वारे|पासून|पर्यंत|बद्दल|नंतर|सह|नुसार",
);

export const MARATHI: Paradigm[] = [
  // The oblique stem ends in a vowel: "घर" and "घरात", "शाळा" and "शाळेत", "मुलगा" and "मुलग्याला".
  {
    stems: withChanges([
      [/(.)[ाीे]$/, "$1"],
      [/ू(.)$/, "ु$1"],
      [/ी(.)$/, "ि$1"],
    ]),
    endings: `(?:[ाेी]|्या)?ं?${MARATHI_CASE}(?:ही|च)?`,
  },
  adding("े|ा|ही|च"),
  replacing("ा|ी", "े|्या"),
  replacing("णे", "त(?:ो|े|ात|ा)?|ल(?:ा|ी|े|्या)|ून|ा|ावे|ेल|तील|ण्यास|ण्यासाठी"),
];

export const PUNJABI: Paradigm[] = [
  adding("ਾਂ|ਆਂ|ਵਾਂ|ੋਂ"),
  replacing("ਾ", "ੇ|ੀ|ਿਆਂ|ੀਆਂ"),
  replacing("ਣਾ|ਨਾ", "(?:ਂ?ਦ(?:ਾ|ੇ|ੀ|ੀਆਂ)|[ਣਨ][ੇੀ]?|ਿਆ|ਇਆ|ੋ|ਓ|ੇ|ੀ|ੇਗ[ਾੀ])?"),
];

export const URDU: Paradigm[] = [
  adding("وں|یں|ئیں|ؤں|اں|ات|ین"),
  replacing("ا", "ے|ی|وں|ات"),
  replacing("ہ|یہ", "ے|وں|ات|ۂ"),
  replacing("(?<=ع)", "ے"),
  { stems: borrowedPlurals("ہ"), endings: "" },
  replacing("نا", "(?:[نت](?:ا|ے|ی|یں)|ی?ا|ے|ی|یں|و|ئے|ئی|ئیں)?"),
  {
    stems: irregular("کرنا کیا کیے کئے کی, جانا گیا گئے گئی, دینا دیا دیے دی دیں, لینا لیا لیے لی لیں"),
    endings: "",
  },
];
