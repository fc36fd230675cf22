import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.onsager.app.Fitting;
import org.onsager.app.Model;
import org.onsager.app.Onsager;
import org.onsager.app.Prediction;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.Unseen;
import org.onsager.app.result.PredictionInterval;
import org.onsager.core.plugin.Spec;

/**
 * Prints, as Markdown, how many unseen rows the prediction intervals cover. A real table is
 * shuffled and predicted fifth by fifth from the rest. A simulated one has new rows in each repeat.
 */
public final class Coverage {
  private static final double[] LEVELS = {0.5, 0.8, 0.9, 0.95};

  /** The level that is also measured in each third of the predictions. */
  private static final int SPLIT_LEVEL = 2;

  private static final int FOLDS = 5;
  private static final int SIMULATIONS = 20;
  private static final int NEW_ROWS = 3000;

  private final Onsager onsager = Onsager.create();
  private final Path train = Files.createTempFile("train", ".csv");
  private final Path test = Files.createTempFile("test", ".csv");
  private final Path data;
  private final String wanted;

  private Coverage(Path data, String wanted) throws IOException {
    this.data = data;
    this.wanted = wanted;
    train.toFile().deleteOnExit();
    test.toFile().deleteOnExit();
  }

  public static void main(String[] arguments) throws IOException {
    new Coverage(Path.of(arguments[0]), arguments.length > 1 ? arguments[1] : "").all();
  }

  private void all() throws IOException {
    System.out.println("| Data and model | Rows | 50 | 80 | 90 | 95 | 90, by thirds |");
    System.out.println("|---|---|---|---|---|---|---|");
    real("diabetes.csv", "y", "squared", 4);
    real("diabetes.csv", "y", "gamma", 4);
    real("diabetes, kernel filter", "diabetes.csv", "y", 2,
        fit -> fit.target("y").filter(Spec.of("nu")).kernel(Spec.of("gaussian")).stop(Spec.of("cv")).run().model());
    real("birthwt.csv", "bwt", "huber", 4);
    real("pumadyn8nh.csv", "thetadd3", "squared", 1);
    real("riboflavin.csv", "y", "squared", 2);
    for (String loss : List.of("squared", "poisson")) {
      real("bikeshare, " + loss, "bikeshare.csv.gz", "bikers", 1,
          fit -> fit.target("bikers").ignore("date").loss(Spec.of(loss)).run().model());
    }
    real("biochemists.csv", "art", "poisson", 4);
    real("biochemists.csv", "art", "negative-binomial", 2);
    real("quine.csv", "Days", "poisson", 10);
    real("esoph, binomial", "esoph.csv", "share", 10,
        fit -> fit.target("share").weights("people").loss(Spec.of("binomial")).run().model());
    real("diabetes, two targets", "diabetes.csv", "y,s5", 2, fit -> fit.targets("y", "s5").run().model());
    for (double mean : new double[] {0.1, 0.3, 1, 5}) {
      simulated("Poisson, typical mean " + mean, "poisson", fit -> fit.ignore("w"), random -> {
        double x = random.nextGaussian();
        return x + ",1," + poisson(mean * Math.exp(0.5 * x), random);
      });
    }
    simulated("Poisson, exposures from 0.05 to 20", "poisson", fit -> fit.exposure("w"), random -> {
      double x = random.nextGaussian();
      double exposure = Math.exp(6 * random.nextDouble() - 3);
      return x + "," + exposure + "," + poisson(exposure * Math.exp(0.5 * x), random);
    });
    simulated("Poisson, one input of two values", "poisson", fit -> fit.ignore("w"), random -> {
      int x = random.nextInt(2);
      return x + ",1," + poisson(2 + 4 * x, random);
    });
    simulated("Tweedie, 60% zeros", "tweedie", fit -> fit.ignore("w"), random -> {
      double x = random.nextGaussian();
      double sum = 0;
      for (int k = poisson(0.5 * Math.exp(0.4 * x), random); k > 0; k--) {
        sum -= Math.exp(0.4 * x) * Math.log(random.nextDouble());
      }
      return x + ",1," + sum;
    });
    simulated("Means of 1 to 50, weighted", "squared", fit -> fit.weights("w"), random -> {
      double x = random.nextGaussian();
      int weight = 1 + random.nextInt(50);
      return x + "," + weight + "," + (x + 3 * random.nextGaussian() / Math.sqrt(weight));
    });
    simulated("Weights unrelated to the noise", "squared", fit -> fit.weights("w"), random -> {
      double x = random.nextGaussian();
      return x + "," + Math.exp(random.nextGaussian()) + "," + (x + random.nextGaussian());
    });
    simulated("Noise that grows with the mean", "squared", fit -> fit.ignore("w"), random -> {
      double x = random.nextGaussian();
      return x + ",1," + (2 * x + Math.exp(0.5 * x) * random.nextGaussian());
    });
    simulated("No signal", "squared", fit -> fit.ignore("w"),
        random -> random.nextGaussian() + ",1," + random.nextGaussian());
  }

  private static int poisson(double mean, Random random) {
    int count = -1;
    for (double time = 0; time < mean; count++) {
      time -= Math.log(random.nextDouble());
    }
    return count;
  }

  private void real(String file, String target, String loss, int repeats) throws IOException {
    real(file.substring(0, file.indexOf('.')) + ", " + loss, file, target, repeats,
        fit -> fit.target(target).loss(Spec.of(loss)).run().model());
  }

  private void real(String name, String file, String targets, int repeats, Function<Fitting, Model> fit)
      throws IOException {
    if (!name.contains(wanted)) {
      return;
    }
    List<String> lines;
    try (InputStream stored = Files.newInputStream(data.resolve(file));
        InputStream text = file.endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
      lines = new ArrayList<>(new String(text.readAllBytes(), StandardCharsets.UTF_8).lines().toList());
    }
    String header = lines.remove(0);
    Tally tally = new Tally();
    for (int repeat = 0; repeat < repeats; repeat++) {
      Collections.shuffle(lines, new Random(repeat));
      for (int fold = 0; fold < FOLDS; fold++) {
        int from = fold * lines.size() / FOLDS;
        int to = (fold + 1) * lines.size() / FOLDS;
        List<String> rest = new ArrayList<>(lines);
        rest.subList(from, to).clear();
        measure(header, rest, lines.subList(from, to), targets, fit, tally);
      }
    }
    tally.print(name, lines.size());
  }

  private void simulated(String name, String loss, Function<Fitting, Fitting> roles, Function<Random, String> row)
      throws IOException {
    if (!name.contains(wanted)) {
      return;
    }
    int rows = 1000;
    Tally tally = new Tally();
    Random random = new Random(1);
    for (int repeat = 0; repeat < SIMULATIONS; repeat++) {
      List<String> lines = Stream.generate(() -> row.apply(random)).limit(rows + NEW_ROWS).toList();
      measure("x,w,y", lines.subList(0, rows), lines.subList(rows, lines.size()), "y",
          fit -> roles.apply(fit.target("y").loss(Spec.of(loss))).run().model(), tally);
    }
    tally.print(name, rows);
  }

  private void measure(
      String header, List<String> seen, List<String> unseen, String targets, Function<Fitting, Model> fit, Tally tally)
      throws IOException {
    Files.writeString(train, header + "\n" + String.join("\n", seen) + "\n");
    Files.writeString(test, header + "\n" + String.join("\n", unseen) + "\n");
    Model model = onsager.parseModel(fit.apply(onsager.fit(train)).toJson());
    for (int level = 0; level < LEVELS.length; level++) {
      List<Prediction> predictions = new ArrayList<>();
      List<List<String>> labels = new ArrayList<>();
      model.withInterval(LEVELS[level]).predict(DataFile.of(test).withUnseen(Unseen.MEAN), List.of(targets.split(",")),
          row -> {
            predictions.add(row.prediction().orElseThrow());
            labels.add(row.kept());
          });
      double[] sorted = predictions.stream().mapToDouble(Prediction::value).sorted().toArray();
      for (int i = 0; i < sorted.length; i++) {
        double value = predictions.get(i).value();
        int third = value <= sorted[sorted.length / 3] ? 0 : value < sorted[2 * sorted.length / 3] ? 1 : 2;
        for (int k = 0; k < labels.get(i).size(); k++) {
          PredictionInterval interval = predictions.get(i).intervals().get(k);
          double label = Double.parseDouble(labels.get(i).get(k));
          tally.rows[level][third]++;
          tally.covered[level][third] += interval.low() <= label && label <= interval.high() ? 1 : 0;
        }
      }
    }
  }

  private static final class Tally {
    final double[][] rows = new double[LEVELS.length][3];
    final double[][] covered = new double[LEVELS.length][3];

    void print(String name, int size) {
      List<String> cells = new ArrayList<>(List.of(name, Integer.toString(size)));
      for (int level = 0; level < LEVELS.length; level++) {
        cells.add(percent("%.1f", Arrays.stream(covered[level]).sum(), Arrays.stream(rows[level]).sum()));
      }
      cells.add(String.join(", ",
          Stream.of(0, 1, 2).map(k -> percent("%.0f", covered[SPLIT_LEVEL][k], rows[SPLIT_LEVEL][k])).toList()));
      System.out.println("| " + String.join(" | ", cells) + " |");
    }

    private static String percent(String format, double part, double whole) {
      return whole == 0 ? "none" : String.format(Locale.ROOT, format, 100 * part / whole);
    }
  }
}
