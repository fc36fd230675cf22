package org.onsager.spark;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.onsager.app.Model;
import org.onsager.app.model.ModelReader;
import org.onsager.app.model.StoredModels;
import org.onsager.scorer.model.StoredModel;

/** A model on its way to the executors, each of whose tasks opens it once. */
final class SentModel implements Serializable {
  private static final long serialVersionUID = 1;

  private final String modelFile;
  private final Shipment plugins;
  private transient @Nullable StoredModel model;

  SentModel(Model model, Shipment plugins) {
    this.modelFile = model.toJson();
    this.plugins = plugins;
  }

  StoredModel open() {
    if (model == null) {
      model =
          ModelReader.read(
              modelFile, plugins.context(), (fitted, provenance) -> StoredModels.of(fitted));
    }
    return model;
  }
}
