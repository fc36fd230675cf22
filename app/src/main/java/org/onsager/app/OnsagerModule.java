package org.onsager.app;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import com.google.inject.multibindings.OptionalBinder;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.app.plugin.Plugins;
import org.onsager.app.read.MatrixTable;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.filter.StoppingRule;
import org.onsager.core.function.Regularizer;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.MatrixFile;
import org.onsager.core.plugin.Runner;
import org.onsager.core.plugin.ThreadRunner;
import org.onsager.core.solver.Solver;
import org.onsager.core.validation.Tuner;

/**
 * Binds what {@link ServiceLoader} finds: the {@link Catalogue}, the best {@link LinearAlgebra}, a
 * {@link Runner} on threads, the reader of matrix files, and the {@link Context} that hands them to
 * plugins. Replace any of them with {@code Modules.override}.
 *
 * <p>A {@link DataReader} replaces the reading of data. A bound {@link Regularizer}, {@link
 * Solver}, {@link Tuner} or {@link StoppingRule} serves every fit that names none.
 */
public final class OnsagerModule extends AbstractModule {
  private final int threads;
  private final @Nullable Plugins plugins;

  /** Uses every processor. */
  public OnsagerModule() {
    this(Runtime.getRuntime().availableProcessors());
  }

  /** Uses at most so many threads. */
  public OnsagerModule(int threads) {
    this(threads, null);
  }

  private OnsagerModule(int threads, @Nullable Plugins plugins) {
    if (threads < 1) {
      throw new InvalidInputException(
          "The number of threads must be 1 or more, not " + threads + ".");
    }
    this.threads = Math.min(threads, Runtime.getRuntime().availableProcessors());
    this.plugins = plugins;
  }

  /** The same, with these plugins and not only those on the class or module path. */
  public OnsagerModule withPlugins(Plugins plugins) {
    return new OnsagerModule(threads, plugins);
  }

  @Override
  protected void configure() {
    OptionalBinder.newOptionalBinder(binder(), Regularizer.class);
    OptionalBinder.newOptionalBinder(binder(), Solver.class);
    OptionalBinder.newOptionalBinder(binder(), Tuner.class);
    OptionalBinder.newOptionalBinder(binder(), StoppingRule.class);
    bind(DataReader.class).toInstance(DataReader.FILES);
    bind(Message.Style.class).toInstance(Message.Style.JAVA);
  }

  @Provides
  @Singleton
  Catalogue catalogue() {
    return plugins == null ? Catalogue.load() : plugins.catalogue();
  }

  @Provides
  @Singleton
  LinearAlgebra algebra() {
    return LinearAlgebra.best(threads, plugins == null ? List.of() : plugins.algebras());
  }

  @Provides
  @Singleton
  Runner runner() {
    return new ThreadRunner(threads);
  }

  @Provides
  @Singleton
  MatrixFile.Reader matrixReader(DataReader reader) {
    return file -> MatrixTable.read(DataFile.of(Path.of(file.path())).withReader(reader));
  }

  @Provides
  @Singleton
  Context context(
      Catalogue catalogue, LinearAlgebra algebra, Runner runner, MatrixFile.Reader reader) {
    return new Context(catalogue, algebra, runner, reader);
  }
}
