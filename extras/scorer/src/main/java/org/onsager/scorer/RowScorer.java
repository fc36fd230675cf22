package org.onsager.scorer;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.onsager.scorer.model.Answer;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.Offset;
import org.onsager.scorer.model.TermRow;
import org.onsager.scorer.model.Variable;
import org.onsager.scorer.row.Encoding;
import org.onsager.scorer.row.SparseRow;

/** Scores one row at a time, in arrays of its own, so it belongs to one thread. */
final class RowScorer implements TermRow.Faults {
  static final String UNSEEN_MEND = " Correct it, or use withUnseenAsMean().";

  private final Request request;
  private final Answer answer;
  private final boolean classifies;
  private final boolean exposure;
  private final Field[] fields;
  private final Encoding[] encodings;
  private final List<ToDoubleFunction<SparseRow>> functions;
  private final TermRow terms;
  private final SparseRow entries = new SparseRow();
  private final double[] cells;
  private final IntToDoubleFunction cellAt;

  /** The places among the fields, or −1. */
  private final int offsetField;

  private final int strataField;

  /** Where the outputs go if the caller gives no array. */
  final double[] outputs;

  private double offset;
  private int stratum;
  private double weight;

  RowScorer(Request request, Field[] fields) {
    Layout.Named layout = request.layout();
    this.request = request;
    this.answer = new Answer(request.question());
    this.classifies = !request.model().classes().isEmpty();
    this.exposure = layout.offset().filter(Offset::exposure).isPresent();
    this.fields = fields;
    this.encodings = new Encoding[layout.features().size()];
    for (int j = 0, start = 0; j < encodings.length; j++) {
      encodings[j] = layout.features().get(j).encoding(start);
      start += layout.features().get(j).names().size();
    }
    int width = layout.names().size();
    this.functions = request.model().predictors().stream().map(each -> each.ofRow(width)).toList();
    this.terms = new TermRow(layout);
    this.cells = new double[encodings.length];
    this.cellAt = j -> cells[j];
    this.offsetField = layout.hasOffset() ? cells.length : -1;
    this.strataField = request.question().strata().isPresent() ? fields.length - 1 : -1;
    this.outputs = new double[request.outputs().size()];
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
    if (missing && (request.isIndexed() || !request.missingAsMean())) {
      throw field.error(
          "is missing." + (request.isIndexed() ? "" : " Fill it in, or use withMissingAsMean()."));
    }
    boolean unseen = cell == -1 && !field.levels.isEmpty();
    if (unseen && !request.unseenAsMean()) {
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
    } else if (exposure && cell <= 0) {
      throw field.error("is " + cell + ", but an exposure must be positive.");
    } else {
      offset = exposure ? Math.log(cell) : cell;
    }
  }

  @Override
  public void outside(int feature, Variable.Derived function, double argument) {
    throw new ScoringException("'" + function.name() + "' is not defined at " + argument + ".");
  }

  @Override
  public void unseen(int feature, Feature.Category category, String level) {
    if (!request.unseenAsMean()) {
      throw ScoringException.of(
          "'%s' is %s, which the training data did not have.%s",
          category.name(), level, UNSEEN_MEND);
    }
  }

  /** Writes the outputs for the cells that were set, in the order of {@link Request#outputs}. */
  void score(double[] into) {
    terms.read(cellAt, this);
    terms.encode(entries);
    for (int k = 0; k < functions.size(); k++) {
      answer.links[k] = functions.get(k).applyAsDouble(entries) + offset;
    }
    if (!answer.complete(weight, stratum)) {
      throw new ScoringException(
          "The prediction is not a finite number. Check the row's values and their units.");
    }
    Family family = request.model().family();
    if (classifies) {
      int predicted = answer.predictedClass();
      into[0] = predicted;
      into[1] = answer.links[functions.size() == 1 ? 0 : predicted];
      if (family.hasProbabilities()) {
        into[2] = answer.means[answer.means.length == 1 ? 0 : predicted];
        System.arraycopy(answer.means, 0, into, 3, into.length - 3);
      }
      return;
    }
    int next = append(answer.means, into, 0);
    next = family.labels() == Family.Labels.QUANTITIES ? next : append(answer.links, into, next);
    append(answer.survival, into, append(answer.highs, into, append(answer.lows, into, next)));
  }

  private static int append(double[] values, double[] into, int place) {
    System.arraycopy(values, 0, into, place, values.length);
    return place + values.length;
  }
}
