package org.onsager.app.fit;

import java.util.List;
import java.util.Optional;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.app.io.Build;
import org.onsager.app.io.Json;
import org.onsager.app.model.FittedModel;
import org.onsager.app.model.ModelReader;
import org.onsager.app.model.StoredModels;
import org.onsager.app.read.DistributedColumns;
import org.onsager.core.function.Loss;
import org.onsager.core.plugin.Context;
import org.onsager.scorer.json.JsonObject;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.ModelFile;
import org.onsager.scorer.model.Schema;

/** A layout as the file of a model without coefficients, so that it is read as any model's is. */
record LayoutFile(String text) implements DistributedColumns.SentLayout {

  static LayoutFile of(Layout.Named layout, Context context) {
    boolean coded =
        layout.features().stream()
            .anyMatch(each -> each instanceof Feature.Category category && category.coded());
    FittedModel model =
        FittedModel.of(
            new Schema(layout, "y", Optional.empty()),
            context.create(Loss.KIND, FitMethod.REGRESSION_LOSS),
            coded
                ? new AdditiveModel(List.of(), 0)
                : new LinearModel(new double[layout.names().size()], 0));
    JsonObject provenance =
        new JsonObject()
            .with("onsager", Build.version())
            .with("data", new JsonObject())
            .with("settings", new JsonObject());
    return new LayoutFile(Json.document(ModelFile.write(StoredModels.of(model), provenance)));
  }

  @Override
  public Layout.Named open(Context context) {
    return ModelReader.read(
        text, context, (model, provenance) -> (Layout.Named) model.schema().layout());
  }
}
