package org.onsager.app.read;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class SpellingsTest {
  @Test
  void findsMostWordsAndMistakesNone() {
    Spellings spellings = new Spellings();
    int count = 3000;
    for (int code = 0; code < count; code++) {
      spellings.put("w" + code, code, count);
    }
    int found = 0;
    for (int code = 0; code < 10 * count; code++) {
      char[] text = (",w" + code + ",").toCharArray();
      int answer = spellings.find(text, 1, text.length - 1);
      assertThat(answer).isIn(-1, code);
      found += answer == code ? 1 : 0;
    }
    assertThat(found).isBetween(count * 8 / 10, count);
  }
}
