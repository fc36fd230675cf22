package org.onsager.api;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Requires;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** A module's API as text: a heading for each type, over its indented {@link Signatures}. */
record Listing(Map<String, List<String>> sections) {
  private static final String INDENT = "  ";

  static Listing of(ModuleDescriptor module, Function<Signatures, List<String>> lines)
      throws IOException {
    Set<String> packages = new HashSet<>();
    Exports.modules().forEach(each -> packages.addAll(Exports.packages(each)));
    Predicate<Class<?>> exported =
        type ->
            Signatures.isVisible(type)
                && (!Signatures.isOurs(type) || packages.contains(type.getPackageName()));
    Map<String, List<String>> sections = new LinkedHashMap<>();
    sections.put(
        "module " + module.name(),
        module.requires().stream()
            .filter(required -> required.modifiers().contains(Requires.Modifier.TRANSITIVE))
            .map(required -> "requires transitive " + required.name())
            .sorted()
            .toList());
    Exports.classes(Exports.packages(module)).stream()
        .filter(exported)
        .sorted(Comparator.comparing(Class::getName))
        .map(type -> new Signatures(type, exported))
        .forEach(type -> sections.put(type.heading(), lines.apply(type)));
    return new Listing(sections);
  }

  static Listing parse(List<String> text) {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    List<String> section = new ArrayList<>();
    for (String line : text) {
      if (line.startsWith(INDENT)) {
        section.add(line.strip());
      } else {
        section = new ArrayList<>();
        sections.put(line, section);
      }
    }
    return new Listing(sections);
  }

  List<String> text() {
    List<String> text = new ArrayList<>();
    sections.forEach(
        (heading, lines) -> {
          text.add(heading);
          lines.forEach(line -> text.add(INDENT + line));
        });
    return text;
  }

  /** What would break a program that was written against this listing, if it met a later one. */
  List<String> breaksIn(Listing later) {
    List<String> breaks = new ArrayList<>();
    sections.forEach(
        (heading, before) -> {
          List<String> after = later.sections.get(heading);
          if (after == null) {
            breaks.add(heading + " is gone or changed");
            return;
          }
          before.stream()
              .filter(line -> !line.startsWith(Signatures.MUST_IMPLEMENT) && !after.contains(line))
              .forEach(line -> breaks.add(heading + " has lost: " + line));
          if (before.contains(Signatures.EXTENSIBLE)) {
            after.stream()
                .filter(
                    line -> line.startsWith(Signatures.MUST_IMPLEMENT) && !before.contains(line))
                .forEach(line -> breaks.add(heading + ": a subtype now " + line));
          }
        });
    return breaks;
  }
}
