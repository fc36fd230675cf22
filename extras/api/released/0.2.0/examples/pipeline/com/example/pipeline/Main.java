package com.example.pipeline;

import java.util.Locale;
import org.onsager.app.FitResult;
import org.onsager.app.Fitting;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.PredictedRow;
import org.onsager.app.Sweep;
import org.onsager.app.sweep.Row;
import org.onsager.core.teacher.Observable;
import org.onsager.ensembles.teacher.LinearTeacher;
import org.onsager.losses.Huber;
import org.onsager.regularizers.Lasso;
import org.onsager.regularizers.Ridge;

/** Every step of a pipeline, in a few lines each. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.out.println("module " + Main.class.getModule().getName());
    Onsager onsager = Onsager.create(new HouseModule());
    fit(onsager);
    predict(tune(onsager));
    theory(onsager);
    simulate(onsager);
  }

  private static void fit(Onsager onsager) {
    Fitting fitting = onsager.fit(HouseTables.SOLD).target("price");
    Model model = fitting.loss(new Huber(10)).penalty(new Lasso()).lambda(0.01).run().model();
    print("price-per-area", model.coefficients().get("area"));
  }

  private static Model tune(Onsager onsager) {
    FitResult result = onsager.fit(HouseTables.SOLD).target("price").penalty(new Lasso()).run();
    FitResult.EstimatedRisk estimate = result.risk().orElseThrow();
    System.out.println("tuner " + estimate.method());
    print("risk", estimate.risk().value());
    return result.model();
  }

  private static void predict(Model model) {
    for (PredictedRow row : model.predict(HouseTables.FOR_SALE)) {
      print("prediction", row.prediction().orElseThrow().value());
    }
  }

  private static void theory(Onsager onsager) {
    Row row = ridge(onsager.theory()).run().single();
    print("predicted-mse", row.get(Observable.MSE));
  }

  private static void simulate(Onsager onsager) {
    Row row = ridge(onsager.simulate()).size(200).trials(20).seed(1).run().single();
    print("simulated-mse", row.get(Observable.MSE));
    print("standard-error", row.standardError(Observable.MSE).orElseThrow());
  }

  /** Ridge regression under unit noise, with as many samples as unknowns. */
  private static <S extends Sweep<S>> S ridge(S sweep) {
    return sweep.penalty(new Ridge()).teacher(new LinearTeacher(1, 0, 1)).alpha(1).bestLambda();
  }

  private static void print(String name, double value) {
    System.out.printf(Locale.ROOT, "%s %.4f%n", name, value);
  }
}
