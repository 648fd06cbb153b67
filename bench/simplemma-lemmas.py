"""Reads a language and texts as JSON, and prints simplemma's lemmas for each text, or null if it lacks the language."""

import json
import sys

from simplemma import text_lemmatizer

job = json.load(sys.stdin)
try:
    print(json.dumps([[lemma.lower() for lemma in text_lemmatizer(text, lang=job["code"])] for text in job["texts"]]))
except ValueError:
    print("null")
