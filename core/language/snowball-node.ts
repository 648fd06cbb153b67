export { createStemmer, Languages } from "multilingual-stemmer";
