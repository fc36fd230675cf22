package org.onsager.api;

import java.nio.file.Path;
import org.onsager.app.Onsager;

/** Runs compiled samples in the working folder, whose files they name. */
public final class SampleRunner {
  private SampleRunner() {}

  /** Each argument is a sample's class. It finds the model file that its page speaks of. */
  public static void main(String[] classes) throws ReflectiveOperationException {
    Onsager onsager = Onsager.create();
    for (String name : classes) {
      Path data = Path.of(name.startsWith("page_serving") ? "homes.csv" : "train.csv");
      onsager.fit(data).target("y").run().model().save(Path.of("model.json"));
      Class<?> type = Class.forName(name);
      Object sample = type.getConstructor().newInstance();
      type.getField("onsager").set(sample, onsager);
      type.getMethod("run").invoke(sample);
      System.out.println("ran " + name);
    }
  }
}
