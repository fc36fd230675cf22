package org.onsager.app.cli;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.onsager.app.io.Options;
import org.onsager.app.io.Remedy;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;

/** Turns the settings that would get round an error into the whole command to type. */
final class Rerun {
  private Rerun() {}

  static Message advised(InvalidInputException fault, List<String> arguments) {
    if (!(fault.getCause() instanceof Remedy remedy)) {
      return fault.message();
    }
    List<String> flags = remedy.settings().stream().map(setting -> "--" + setting.key()).toList();
    List<String> words = new ArrayList<>(List.of("onsager"));
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (flags.contains(word)) {
        rest.next();
      } else if (flags.stream().noneMatch(flag -> word.startsWith(flag + "="))) {
        words.add(Options.shellWord(word));
      }
    }
    remedy.settings().forEach(setting -> words.add(Message.Style.FLAGS.write(setting)));
    return fault
        .message()
        .mend("Mend them, or take the file as it is with: %s", String.join(" ", words));
  }
}
