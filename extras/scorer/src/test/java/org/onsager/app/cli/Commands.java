package org.onsager.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;

/** Runs the command line in this process. */
public final class Commands {
  private Commands() {}

  public static String run(String line) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    assertThat(Main.run(out, err, line.split(" +", -1))).as(err::toString).isZero();
    return out.toString();
  }
}
