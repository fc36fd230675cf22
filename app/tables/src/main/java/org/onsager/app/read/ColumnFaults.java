package org.onsager.app.read;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Missing;
import org.onsager.app.io.Options;
import org.onsager.app.io.Remedy;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;

/** Gathers one fault for each bad column, so that a user hears of all at once, and of a way on. */
final class ColumnFaults {
  private static final int MAX_DESCRIBED = 20;

  /** What would get round a fault. */
  enum Cure {
    NONE,
    IGNORE,
    MISSING,
    /** Declaring some words missing, and then as {@link #MISSING}. */
    NA,
    UNSEEN
  }

  /**
   * What is wrong with a column.
   *
   * @param place of the cell; a problem without one names the column itself
   * @param problem with its own mend
   * @param words those for {@link Cure#NA}
   */
  record Fault(Optional<Place> place, Message problem, Cure cure, List<String> words) {

    Fault(Place place, Message problem, Cure cure) {
      this(Optional.of(place), problem, cure, List.of());
    }
  }

  private final DataFile file;
  private final Header header;
  private final MissingCells missing;
  private final TreeMap<Integer, Fault> faults = new TreeMap<>();
  private final Set<Cure> cures = EnumSet.noneOf(Cure.class);

  ColumnFaults(DataFile file, Header header, MissingCells missing) {
    this.file = file;
    this.header = header;
    this.missing = missing;
  }

  /** Only a column's first fault is worded. */
  void add(int column, Cure cure, Supplier<Fault> fault) {
    cures.add(cure);
    faults.computeIfAbsent(column, key -> fault.get());
  }

  void add(int column, Fault fault) {
    cures.add(fault.cure());
    faults.put(column, fault);
  }

  /** For a problem that names the column itself. */
  void add(int column, Message problem, Cure cure) {
    add(column, new Fault(Optional.empty(), problem, cure, List.of()));
  }

  boolean isEmpty() {
    return faults.isEmpty();
  }

  /**
   * Throws if there is a fault.
   *
   * @param ignored the columns that are left out already
   */
  void requireNone(List<String> ignored) {
    if (faults.isEmpty()) {
      return;
    }
    if (faults.size() == 1) {
      Fault only = faults.firstEntry().getValue();
      throw only.place()
          .map(place -> place.errorIn(header.name(faults.firstKey()), only.problem()))
          .orElseGet(() -> new InvalidInputException(only.problem()));
    }
    List<Object> parts = new ArrayList<>(List.of(file, " has ", faults.size(), " bad columns."));
    int number = 0;
    boolean curable = !cures.contains(Cure.NONE);
    for (Map.Entry<Integer, Fault> each :
        faults.entrySet().stream().limit(MAX_DESCRIBED).toList()) {
      Fault fault = each.getValue();
      String place =
          fault
              .place()
              .map(cell -> "'" + header.name(each.getKey()) + "', " + cell.inFile() + ": ")
              .orElse("");
      // One cure for all takes the place of each fault's own mend.
      Message problem = curable ? fault.problem().mend("") : fault.problem();
      parts.add(Message.format(" (%s) %s%s", ++number, place, problem));
    }
    if (number < faults.size()) {
      List<String> others = faults.keySet().stream().skip(number).map(header::name).toList();
      parts.add(" The others are " + Names.list(others) + ".");
    }
    if (curable
        && faults.values().stream()
            .anyMatch(fault -> fault.problem().settings().contains(Options.DECIMAL))) {
      parts.add(Message.format(" %s names another decimal mark.", Options.DECIMAL));
    }
    Message all = Message.of(parts.toArray());
    if (!curable) {
      throw new InvalidInputException(all);
    }
    Message settings =
        Message.of(
            settings(ignored).stream().flatMap(setting -> Stream.of(" ", setting)).toArray());
    throw new InvalidInputException(
        all.mend("To read the file as it is, use%s.", settings), new Remedy(settings));
  }

  private List<Message.Setting> settings(List<String> ignored) {
    List<Message.Setting> settings = new ArrayList<>();
    if (cures.contains(Cure.IGNORE)) {
      Stream<String> more =
          faults.entrySet().stream()
              .filter(each -> each.getValue().cure() == Cure.IGNORE)
              .map(each -> header.name(each.getKey()));
      settings.add(Options.list(Options.IGNORE, Stream.concat(ignored.stream(), more).toList()));
    }
    if (cures.contains(Cure.NA)) {
      settings.add(
          missing.including(
              faults.values().stream().flatMap(fault -> fault.words().stream()).toList()));
    }
    if (cures.contains(Cure.MISSING)
        || (cures.contains(Cure.NA) && file.missing().equals(Optional.of(Missing.ERROR)))) {
      settings.add(Options.MISSING_MEAN);
    }
    if (cures.contains(Cure.UNSEEN)) {
      settings.add(Options.UNSEEN_MEAN);
    }
    return settings;
  }
}
