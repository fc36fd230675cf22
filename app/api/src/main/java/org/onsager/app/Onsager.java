package org.onsager.app;

import com.google.inject.Guice;
import com.google.inject.Inject;
import com.google.inject.ProvisionException;
import com.google.inject.util.Modules;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DistributedTable;
import org.onsager.app.experiment.ExperimentFile;
import org.onsager.app.fit.Source;
import org.onsager.app.fit.Wiring;
import org.onsager.app.io.Build;
import org.onsager.app.io.FileErrors;
import org.onsager.app.model.ModelReader;
import org.onsager.app.plugin.PluginCheck;
import org.onsager.app.report.Overview;
import org.onsager.core.InvalidInputException;
import org.onsager.core.filter.SpectralFilter;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Spec;

/**
 * Where every pipeline starts. Immutable and thread-safe.
 *
 * <pre>{@code
 * Onsager onsager = Onsager.create();
 * FitResult result = onsager.fit(Path.of("diabetes.csv")).target("y").lambda(1).run();
 * result.model().save(Path.of("model.json"));
 * }</pre>
 */
public final class Onsager {
  private final Wiring wiring;
  private final Context context;

  @Inject
  Onsager(Wiring wiring) {
    this.wiring = wiring;
    this.context = wiring.context();
  }

  /**
   * Wires an {@link OnsagerModule}, with any of its bindings replaced by those of the overrides.
   */
  public static Onsager create(com.google.inject.Module... overrides) {
    try {
      return new Onsager(
          Guice.createInjector(Modules.override(new OnsagerModule()).with(overrides))
              .getInstance(Wiring.class));
    } catch (ProvisionException e) {
      if (e.getCause() instanceof InvalidInputException cause) {
        throw cause;
      }
      throw e;
    }
  }

  /** The version of this library. */
  public static String version() {
    return Build.version();
  }

  /** Every plugin that this instance can create by name. */
  public Catalogue catalogue() {
    return context.catalogue();
  }

  /** The back end that does the linear algebra. */
  public LinearAlgebra algebra() {
    return context.algebra();
  }

  /** The test kit's laws, for the plugins, the back end and the runner in use. */
  public PluginCheck check() {
    return new PluginCheck(context);
  }

  /** Starts a fit to a file that is read in the default way. */
  public Fitting fit(Path data) {
    return fit(DataFile.of(data));
  }

  /** Starts a fit to a file that is read as it says. */
  public Fitting fit(DataFile data) {
    return new Fitting(wiring, new Source.File(wiring.resolve(data)));
  }

  /** Starts a fit to rows in memory, whose columns are called x1, x2 and so on. */
  public Fitting fit(Samples samples) {
    return fit(
        samples,
        IntStream.rangeClosed(1, samples.features().columns()).mapToObj(j -> "x" + j).toList());
  }

  /**
   * Starts a fit to a table that stays on a cluster. It takes a smooth loss and a penalty, and is
   * tuned by folds.
   */
  public Fitting fit(DistributedTable table) {
    return new Fitting(wiring, new Source.Distributed(table));
  }

  /** Starts a fit to rows in memory, whose columns have these names. */
  public Fitting fit(Samples samples, List<String> columnNames) {
    return fit(samples, columnNames, List.of(), List.of());
  }

  /**
   * The same, with a name for each target unless there is none, and for a classifier with the
   * classes. Each label is then a position among them, and of two the second is the positive one.
   */
  public Fitting fit(
      Samples samples, List<String> columnNames, List<String> targets, List<String> classes) {
    return new Fitting(
        wiring,
        new Source.InMemory(
            samples, List.copyOf(columnNames), List.copyOf(targets), List.copyOf(classes)));
  }

  /** Starts a prediction for a teacher and a student. */
  public Theory theory() {
    return new Theory(context);
  }

  /** Starts a simulation of a teacher and a student. */
  public Simulation simulate() {
    return new Simulation(context);
  }

  /** Starts an analysis of a filter: its constants, bounds and stopping times. */
  public FilterAnalysis analyze(SpectralFilter filter) {
    return new FilterAnalysis(filter);
  }

  /** The analysis of a filter by name, such as {@code nu:nu=1}. */
  public FilterAnalysis analyze(Spec filter) {
    return analyze(context.create(SpectralFilter.KIND, filter));
  }

  /** Reads an experiment file, and checks all of it. */
  public Experiment experiment(Path file) {
    return experiment(file, OptionalLong.empty(), Optional.empty());
  }

  /** The same, with one seed in place of those in the file. */
  public Experiment experiment(Path file, long seed) {
    return experiment(file, OptionalLong.of(seed), Optional.empty());
  }

  /**
   * The same, with a seed and a data file in place of those in the file, where they are present.
   */
  public Experiment experiment(Path file, OptionalLong seed, Optional<Path> data) {
    return new Experiment(
        ExperimentFile.read(file, seed, data, context, wiring.style()), catalogue());
  }

  /** Reads a model that {@link Model#save} wrote. Its loss and kernel must be in the catalogue. */
  public Model load(Path model) {
    try {
      return parseModel(new String(Files.readAllBytes(model), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw FileErrors.reading(model, e);
    } catch (InvalidInputException e) {
      throw e.within("Cannot use " + model + " as a model. ");
    }
  }

  /** Reads a model from the text that {@link Model#toJson} gave. */
  public Model parseModel(String json) {
    return ModelReader.read(
        json,
        context,
        (model, provenance) ->
            new Model(
                model,
                ProvenanceJson.read(provenance),
                provenance.find("overview").map(Overview::read).orElse(Overview.NONE),
                List.of(),
                wiring));
  }
}
