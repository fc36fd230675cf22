package org.onsager.app.read;

import org.jspecify.annotations.Nullable;

/**
 * Finds the code of a word that was met before, without making a string of it. It may miss some.
 */
final class Spellings {
  private static final int SLOTS_PER_WORD = 8;

  /** With more words than this suits, few repeat. */
  private static final int MAX_SLOTS = 1 << 16;

  private char[] @Nullable [] words = new char[1][];
  private int[] codes = new int[1];

  /** The code of the characters from {@code start} up to {@code end}, or −1. */
  int find(char[] text, int start, int end) {
    int slot = slot(text, start, end);
    char[] word = words[slot];
    if (word == null || word.length != end - start) {
      return -1;
    }
    // Arrays.equals takes longer to start than a word takes to compare.
    int difference = 0;
    for (int k = 0; k < word.length; k++) {
      difference |= word[k] ^ text[start + k];
    }
    return difference == 0 ? codes[slot] : -1;
  }

  /** Notes one of so many words, in the place of any other that has its slot. */
  void put(String text, int code, int count) {
    if (words.length < MAX_SLOTS && words.length < SLOTS_PER_WORD * count) {
      words = new char[2 * words.length][];
      codes = new int[words.length];
    }
    char[] word = text.toCharArray();
    int slot = slot(word, 0, word.length);
    words[slot] = word;
    codes[slot] = code;
  }

  private int slot(char[] text, int start, int end) {
    int hash = 0;
    for (int at = start; at < end; at++) {
      hash = (hash + text[at]) * 0x9E3779B1;
    }
    return (hash >>> 16) & (words.length - 1);
  }
}
