package org.onsager.testkit;

/**
 * An input on which a law fails.
 *
 * @param cause the failed expectation, or what the plugin threw
 */
public record Violation(String law, long seed, String input, Throwable cause) {
  @Override
  public String toString() {
    String reason = cause instanceof AssertionError ? cause.getMessage() : "it threw " + cause;
    return "The law '" + law + "' fails with seed " + seed + " at " + input + ": " + reason;
  }
}
