package org.onsager.app.io;

import java.util.List;
import org.onsager.core.Message;

/** The cause of an error about a file, if some settings would have it read as it is. */
public final class Remedy extends Exception {
  private static final long serialVersionUID = 1L;

  private final Message settings;

  public Remedy(Message settings) {
    super(settings.toString(), null, false, false);
    this.settings = settings;
  }

  /** Each takes the place of any earlier value of its own. */
  public List<Message.Setting> settings() {
    return settings.settings();
  }
}
