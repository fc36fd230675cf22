package org.onsager.app;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import java.util.ServiceLoader;
import org.onsager.core.InvalidInputException;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;

/**
 * Binds what {@link ServiceLoader} finds: the {@link Catalogue}, the best {@link LinearAlgebra},
 * and the {@link Context} that hands both to plugins. Replace any of them with {@code
 * Modules.override}.
 */
public final class OnsagerModule extends AbstractModule {
  private final int threads;

  /** Uses every processor. */
  public OnsagerModule() {
    this(Runtime.getRuntime().availableProcessors());
  }

  /** Uses at most so many threads. */
  public OnsagerModule(int threads) {
    if (threads < 1) {
      throw new InvalidInputException(
          "The number of threads must be 1 or more, not " + threads + ".");
    }
    this.threads = Math.min(threads, Runtime.getRuntime().availableProcessors());
  }

  @Provides
  @Singleton
  Catalogue catalogue() {
    return Catalogue.load();
  }

  @Provides
  @Singleton
  LinearAlgebra algebra() {
    return LinearAlgebra.best(threads);
  }

  @Provides
  @Singleton
  Context context(Catalogue catalogue, LinearAlgebra algebra) {
    return new Context(catalogue, algebra);
  }
}
