package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run of the command line, in this process. */
record Run(int code, String out, String err) {
  static Run of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Main.run(out, err, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Run(code, out.toString(), err.toString());
  }

  Run succeeded() {
    assertThat(code).as(err).isZero();
    return this;
  }

  JsonNode json() {
    return JsonMapper.shared().readTree(succeeded().out());
  }

  double number(String key) {
    return json().required(key).doubleValue();
  }

  double coefficient(String name) {
    return json().required("coefficients").required(name).doubleValue();
  }

  /** Asserts the exit code, no result, and one line of error with these words. */
  void failed(int expected, String... words) {
    assertThat(code).as(err).isEqualTo(expected);
    assertThat(out).isEmpty();
    assertThat(err).hasLineCount(1).contains(words);
  }

  void refused(String... words) {
    failed(2, words);
  }
}
