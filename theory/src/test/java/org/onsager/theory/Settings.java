package org.onsager.theory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Prior;
import org.onsager.core.teacher.Setting;
import org.onsager.core.teacher.Teacher;

/** Builds settings from their written form. */
final class Settings {
  static final Context CONTEXT = new Context(Catalogue.load(), LinearAlgebra.portable());

  private Settings() {}

  /** The loss, penalty, ensemble, teacher and prior, separated by spaces. */
  static Setting of(String text) {
    String[] specs = text.split(" ", -1);
    return new Setting(
        CONTEXT.create(Loss.KIND, specs[0]),
        CONTEXT.create(Regularizer.KIND, specs[1]),
        CONTEXT.create(Ensemble.KIND, specs[2]),
        CONTEXT.create(Teacher.KIND, specs[3]),
        CONTEXT.create(Prior.KIND, specs[4]));
  }

  static Forecast solve(String text, double alpha, double lambda) {
    return new ReplicaEquations(of(text)).solve(alpha, lambda);
  }

  /** The rows of a table in the folder reference. */
  static List<String> table(String name) throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of(System.getProperty("onsager.root"), "reference", name));
    return lines.subList(1, lines.size());
  }
}
