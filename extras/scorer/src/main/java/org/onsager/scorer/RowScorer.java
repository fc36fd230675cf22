package org.onsager.scorer;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.onsager.app.score.ClassVote;
import org.onsager.app.score.Encoding;
import org.onsager.app.score.IntervalEnds;
import org.onsager.app.score.SparseRow;
import org.onsager.app.score.TermRow;

/** Scores one row at a time, in arrays of its own, so it belongs to one thread. */
final class RowScorer implements TermRow.Faults {
  static final String UNSEEN_MEND = " Correct it, or use withUnseenAsMean().";

  private final Question question;
  private final StoredModel model;
  private final Field[] fields;
  private final Encoding[] encodings;
  private final LinkFunction[] functions;
  private final TermRow terms;
  private final SparseRow entries = new SparseRow();
  private final double[] cells;
  private final IntToDoubleFunction cellAt;
  private final double[] scratch;
  private final double[] links;
  private final double[] means;

  /** The places among the fields, or −1. */
  private final int offsetField;

  private final int strataField;

  /** Where the outputs go if the caller gives no array. */
  final double[] outputs;

  private double offset;
  private int stratum;
  private double weight;

  RowScorer(Question question) {
    List<Field> all = question.fields();
    this.question = question;
    this.model = question.model();
    this.fields = all.toArray(Field[]::new);
    this.encodings = model.schema.encodings.toArray(Encoding[]::new);
    this.functions = model.links.toArray(LinkFunction[]::new);
    this.terms = model.schema.terms.newRow();
    this.cells = new double[encodings.length];
    this.cellAt = j -> cells[j];
    this.scratch = new double[model.schema.columns.size()];
    this.links = new double[functions.length];
    this.means = new double[functions.length];
    this.offsetField = model.schema.offset.map(all::indexOf).orElse(-1);
    this.strataField = question.strata().map(all::indexOf).orElse(-1);
    this.outputs = new double[question.outputs().size()];
  }

  void clear() {
    entries.clear();
    weight = 0;
  }

  /** Takes the cell of the field at this place. */
  void set(int place, double cell) {
    if (place < cells.length && fields[place].plain && Double.isFinite(cell)) {
      cells[place] = cell;
      encodings[place].encode(cell, entries);
    } else {
      setChecked(place, cell);
    }
  }

  private void setChecked(int place, double cell) {
    Field field = fields[place];
    boolean missing = field.isMissing(cell);
    if (place >= encodings.length) {
      setExtra(place, missing ? Double.NaN : cell);
      return;
    }
    if (missing && (model.schema.indexed || !question.missingAsMean())) {
      throw field.error(
          "is missing." + (model.schema.indexed ? "" : " Fill it in, or use withMissingAsMean()."));
    }
    boolean unseen = cell == -1 && !field.levels.isEmpty();
    if (unseen && !question.unseenAsMean()) {
      throw field.unseen(cell, UNSEEN_MEND);
    }
    cells[place] = missing ? field.standIn() : unseen ? Double.NaN : cell;
    encodings[place].encode(cells[place], entries);
  }

  private void setExtra(int place, double cell) {
    Field field = fields[place];
    if (place != offsetField && place != strataField) {
      if (cell < 0) {
        throw field.error("is " + cell + ", but a weight must be zero or more.");
      }
      weight = cell;
    } else if (Double.isNaN(cell)) {
      throw field.error("is missing, and nothing stands in for an offset or a stratum.");
    } else if (place == strataField) {
      if (cell < 0) {
        throw field.unseen(cell, "");
      }
      stratum = (int) cell;
    } else if (model.schema.exposure && cell <= 0) {
      throw field.error("is " + cell + ", but an exposure must be positive.");
    } else {
      offset = model.schema.exposure ? Math.log(cell) : cell;
    }
  }

  @Override
  public void outside(int variable, double argument) {
    throw new ScoringException(
        "'" + model.schema.terms.name(variable) + "' is not defined at " + argument + ".");
  }

  @Override
  public void unseen(int variable, int position) {
    if (!question.unseenAsMean()) {
      TermPlan plan = model.schema.terms;
      throw new ScoringException(
          "'"
              + plan.name(variable)
              + "' is "
              + plan.level(variable, position)
              + ", which the training data did not have."
              + UNSEEN_MEND);
    }
  }

  /** Writes the outputs for the cells that were set, in the order of {@link Question#outputs}. */
  void score(double[] into) {
    terms.read(cellAt, this);
    terms.encode(entries);
    for (int k = 0; k < links.length; k++) {
      links[k] = finite(functions[k].at(entries, scratch) + offset);
    }
    switch (model.kind) {
      case QUANTITY, TARGETS -> quantities(into);
      case TWO_CLASSES -> {
        double probability = model.family.mean().applyAsDouble(links[0]);
        into[0] = ClassVote.isPositive(links[0], probability, model.threshold) ? 1 : 0;
        into[1] = links[0];
        if (model.family.probabilities()) {
          into[2] = probability;
        }
      }
      case ONE_VERSUS_REST, MULTINOMIAL -> classes(into);
      case SURVIVAL -> {
        double hazard = Math.exp(links[0]);
        into[0] = links[0] > model.maxLogHazard ? finite(hazard) : hazard;
        into[1] = links[0];
        for (int k = 0; k < question.times().length; k++) {
          into[2 + k] = model.curves.get(stratum).survival(links[0], question.times()[k]);
        }
      }
    }
  }

  private void quantities(double[] into) {
    int count = links.length;
    for (int k = 0; k < count; k++) {
      into[k] = finite(model.family.mean().applyAsDouble(links[k]));
    }
    int next = count;
    if (model.kind == StoredModel.Kind.QUANTITY) {
      into[next++] = links[0];
    }
    for (int k = 0; k < count && question.interval().isPresent(); k++) {
      IntervalEnds ends = question.interval().get();
      into[next + k] = finite(ends.low(k, links[k], into[k], weight));
      into[next + count + k] = finite(ends.high(k, links[k], into[k], weight));
    }
  }

  private void classes(double[] into) {
    int winner = ClassVote.winner(links);
    double top = links[winner];
    into[0] = winner;
    into[1] = top;
    if (model.family.probabilities()) {
      // Only differences count here, and the largest exponential is then 1.
      for (int k = 0; model.kind == StoredModel.Kind.MULTINOMIAL && k < links.length; k++) {
        links[k] -= top;
      }
      ClassVote.shares(links, model.family.mean(), means);
      into[2] = finite(means[winner]);
      System.arraycopy(means, 0, into, 3, means.length);
    }
  }

  private static double finite(double value) {
    if (!Double.isFinite(value)) {
      throw new ScoringException(
          "The prediction is not a finite number. Check the row's values and their units.");
    }
    return value;
  }
}
