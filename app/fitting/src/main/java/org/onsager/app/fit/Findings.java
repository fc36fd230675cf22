package org.onsager.app.fit;

import com.google.common.base.Suppliers;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.onsager.algorithms.fit.HeldOut;
import org.onsager.app.result.AdditiveRisk;
import org.onsager.app.result.Evaluation;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.RiskForecast;
import org.onsager.app.result.TermTest;
import org.onsager.core.validation.Risk;

/**
 * What is known of a fit's error and of its inputs. What is empty was not asked for, or does not
 * apply.
 *
 * @param nested the risk of the whole procedure, from outer folds
 * @param stability by column, the share of half-samples that selected it
 * @param grouping which rows were held out together, unless they are independent
 * @param overruled what was found of the rows, where the tuner that was named takes single ones
 * @param hazards by term, the tests that a survival model's hazards are proportional
 * @param test the model on the test rows
 * @param additive worked out when first asked for
 */
public record Findings(
    Optional<HeldOut> heldOut,
    Optional<RiskForecast> forecast,
    Optional<Risk> nested,
    Optional<Intervals> intervals,
    Map<String, Double> stability,
    Optional<Grouping> grouping,
    Optional<Grouping> overruled,
    Map<String, TermTest> hazards,
    Optional<Evaluation> test,
    Supplier<Optional<AdditiveRisk>> additive) {
  static final Findings NONE =
      new Findings(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Map.of(),
          Optional.empty(),
          Optional.empty(),
          Map.of(),
          Optional.empty(),
          Optional::empty);

  Findings withErrors(Optional<HeldOut> scores, Optional<RiskForecast> ahead) {
    return new Findings(
        scores, ahead, nested, intervals, stability, grouping, overruled, hazards, test, additive);
  }

  Findings withNested(Optional<Risk> risk) {
    return new Findings(
        heldOut, forecast, risk, intervals, stability, grouping, overruled, hazards, test,
        additive);
  }

  Findings withSignificance(Optional<Intervals> bounds, Map<String, Double> shares) {
    return new Findings(
        heldOut, forecast, nested, bounds, shares, grouping, overruled, hazards, test, additive);
  }

  Findings withRows(GroupingSearch.Result<?> found) {
    return new Findings(
        heldOut,
        forecast,
        nested,
        intervals,
        stability,
        found.used(),
        found.overruled(),
        hazards,
        test,
        additive);
  }

  Findings withTest(Optional<Evaluation> evaluation) {
    return new Findings(
        heldOut,
        forecast,
        nested,
        intervals,
        stability,
        grouping,
        overruled,
        hazards,
        evaluation,
        additive);
  }

  Findings withAdditive(Supplier<Optional<AdditiveRisk>> look) {
    return new Findings(
        heldOut,
        forecast,
        nested,
        intervals,
        stability,
        grouping,
        overruled,
        hazards,
        test,
        Suppliers.memoize(look::get));
  }

  Findings withHazards(Map<String, TermTest> tests) {
    return new Findings(
        heldOut, forecast, nested, intervals, stability, grouping, overruled, tests, test,
        additive);
  }
}
