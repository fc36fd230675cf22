package org.onsager.core.plugin;

import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.linear.Matrix;

/** The collaborators that a provider may hand to the plugin it builds. */
public final class Context {
  private final Catalogue catalogue;
  private final LinearAlgebra algebra;
  private final Runner runner;
  private final MatrixFile.Reader reader;

  /** Runs tasks on every processor, and reads no files. */
  public Context(Catalogue catalogue, LinearAlgebra algebra) {
    this(
        catalogue,
        algebra,
        new ThreadRunner(Runtime.getRuntime().availableProcessors()),
        file -> {
          throw InvalidInputException.of(
              "Cannot read %s: this context was built without a reader of files.", file.path());
        });
  }

  /** Names every collaborator, with what runs tasks and what reads matrix files. */
  public Context(
      Catalogue catalogue, LinearAlgebra algebra, Runner runner, MatrixFile.Reader reader) {
    this.catalogue = catalogue;
    this.algebra = algebra;
    this.runner = runner;
    this.reader = reader;
  }

  /** The same collaborators on one thread, for a task that runs beside others. */
  public Context serial() {
    return new Context(catalogue, algebra.serial(), new ThreadRunner(1), reader);
  }

  /** Where independent tasks, such as the trials of a simulation, are run. */
  public Runner runner() {
    return runner;
  }

  /** The matrix that a parameter names. */
  public Matrix read(MatrixFile file) {
    return reader.read(file);
  }

  /** Where a plugin looks up other plugins by name. */
  public Catalogue catalogue() {
    return catalogue;
  }

  /** The back end for products and factorisations. */
  public LinearAlgebra algebra() {
    return algebra;
  }

  /** Builds the plugin that a specification names. */
  public <T extends Plugin> T create(Kind<T> kind, Spec spec) {
    Provider<T> provider = catalogue.provider(kind, spec.name());
    try {
      return provider.create(new Parameters(spec, provider.parameters()), this);
    } catch (InvalidInputException e) {
      throw e.within("In " + kind.name() + " '" + spec + "': ");
    }
  }

  /** Builds the plugin that a written specification names, such as {@code huber:delta=2}. */
  public <T extends Plugin> T create(Kind<T> kind, String spec) {
    return create(kind, Spec.parse(spec));
  }
}
