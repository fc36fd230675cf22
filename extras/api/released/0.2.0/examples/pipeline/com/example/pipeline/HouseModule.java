package com.example.pipeline;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import org.onsager.algorithms.tune.KFold;
import org.onsager.app.data.DataReader;
import org.onsager.core.validation.Tuner;

/** Replaces the reading of data, and the choice of λ. */
final class HouseModule extends AbstractModule {
  @Provides
  DataReader reader() {
    return new HouseTables();
  }

  @Provides
  Tuner tuner() {
    return new KFold();
  }
}
