package org.onsager.app;

import com.google.inject.AbstractModule;
import com.google.inject.Key;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import com.google.inject.multibindings.OptionalBinder;
import com.google.inject.util.Types;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.onsager.app.data.DataFile;
import org.onsager.app.data.DataReader;
import org.onsager.app.fit.Wiring;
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
      throw InvalidInputException.of("The number of threads must be 1 or more, not %s.", threads);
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

    bind(DataReader.class).toInstance(plugins == null ? DataReader.FILES : plugins.reader());
    bind(Message.Style.class).toInstance(Message.Style.JAVA);

    // For a @Provides method or an @Inject constructor Guice would define a class through Unsafe,
    // about which JDK 25 warns.
    Provider<DataReader> reader = getProvider(DataReader.class);
    Provider<Catalogue> catalogue =
        singleton(Catalogue.class, () -> plugins == null ? Catalogue.load() : plugins.catalogue());
    Provider<LinearAlgebra> algebra =
        singleton(
            LinearAlgebra.class,
            () -> LinearAlgebra.best(threads, plugins == null ? List.of() : plugins.algebras()));
    Provider<Runner> runner = singleton(Runner.class, () -> new ThreadRunner(threads));
    Provider<MatrixFile.Reader> matrices =
        singleton(MatrixFile.Reader.class, () -> matrixReader(reader.get()));
    Provider<Context> context =
        singleton(
            Context.class,
            () -> new Context(catalogue.get(), algebra.get(), runner.get(), matrices.get()));
    Provider<Optional<Regularizer>> penalty = optional(Regularizer.class);
    Provider<Optional<Solver>> solver = optional(Solver.class);
    Provider<Optional<Tuner>> tuner = optional(Tuner.class);
    Provider<Optional<StoppingRule>> stop = optional(StoppingRule.class);
    Provider<Message.Style> style = getProvider(Message.Style.class);
    bind(Wiring.class)
        .toProvider(
            () ->
                new Wiring(
                    context.get(),
                    reader.get(),
                    penalty.get(),
                    solver.get(),
                    tuner.get(),
                    stop.get(),
                    style.get()));
  }

  /** Binds the usual one, and returns whatever is bound once the overrides have been applied. */
  private <T> Provider<T> singleton(Class<T> type, Provider<T> usual) {
    bind(type).toProvider(usual).in(Scopes.SINGLETON);
    return getProvider(type);
  }

  @SuppressWarnings("unchecked") // The key is built from the type.
  private <T> Provider<Optional<T>> optional(Class<T> type) {
    OptionalBinder.newOptionalBinder(binder(), type);
    return (Provider<Optional<T>>)
        getProvider(Key.get(Types.newParameterizedType(Optional.class, type)));
  }

  private static MatrixFile.Reader matrixReader(DataReader reader) {
    return file -> MatrixTable.read(DataFile.of(Path.of(file.path())).withReader(reader));
  }
}
