package org.onsager.app.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.onsager.algorithms.fit.AdditiveModel;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.KernelModel;
import org.onsager.algorithms.fit.LinearModel;
import org.onsager.algorithms.fit.Predictor;
import org.onsager.app.io.Build;
import org.onsager.app.read.Schemas;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Message;
import org.onsager.core.Names;
import org.onsager.core.expansion.Expansion;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.kernel.Kernel;
import org.onsager.core.plugin.Catalogue;
import org.onsager.core.plugin.Context;
import org.onsager.core.plugin.Kind;
import org.onsager.core.plugin.Plugin;
import org.onsager.core.plugin.Spec;
import org.onsager.scorer.expression.KernelFormula;
import org.onsager.scorer.json.DocumentException;
import org.onsager.scorer.json.JsonValue;
import org.onsager.scorer.model.Family;
import org.onsager.scorer.model.LinkFunction;
import org.onsager.scorer.model.ModelFile;
import org.onsager.scorer.model.Part;
import org.onsager.scorer.model.Resolver;
import org.onsager.scorer.model.StoredModel;
import org.onsager.scorer.model.Training;
import org.onsager.scorer.model.Transform;

/**
 * Reads one model file, and finds its parts in the catalogue. A built-in never stands in for a
 * plugin of its name, nor the other way round. The file's own formula stands in for a plugin that
 * is absent.
 */
public final class ModelReader implements Resolver {
  private final Context context;
  private final Map<String, Kernel> kernels = new HashMap<>();
  private @Nullable Plugin criterion;

  private ModelReader(Context context) {
    this.context = context;
  }

  /** Makes something of the model in a file's text, and of its provenance. */
  public static <T> T read(
      String text, Context context, BiFunction<FittedModel, JsonValue, T> result) {
    try {
      ModelReader reader = new ModelReader(context);
      ModelFile file = new ModelFile(text, reader);
      return result.apply(reader.fitted(file.model()), file.provenance());
    } catch (DocumentException e) {
      throw new InvalidInputException(String.valueOf(e.getMessage()), e);
    }
  }

  private FittedModel fitted(StoredModel model) {
    for (Training.Estimate risk : model.training().map(Training::risks).orElse(List.of())) {
      Names.choice("metric", risk.metric(), Metric.values());
    }
    return new FittedModel(
        model.schema(),
        criterion instanceof Loss loss && !model.labels().isEmpty()
            ? new Criterion.AgainstRest(loss, model.labels().size())
            : Criterion.of(Objects.requireNonNull(criterion)),
        model.predictors().stream().map(this::predictor).toList(),
        model.labels(),
        model.baseline(),
        model.family().thresholds(),
        model.threshold(),
        model.training());
  }

  private Predictor predictor(LinkFunction function) {
    if (function instanceof LinkFunction.Additive additive) {
      return new AdditiveModel(additive.terms(), additive.intercept());
    }
    if (function instanceof LinkFunction.KernelSum sum) {
      return new KernelModel(
          Objects.requireNonNull(kernels.get(sum.kernel())),
          sum.columns(),
          sum.shifts(),
          sum.scales(),
          sum.centers(),
          sum.coefficients(),
          sum.intercept());
    }
    return new LinearModel(((LinkFunction.Linear) function).coefficients(), function.intercept());
  }

  @Override
  public Family family(Part loss, Optional<Family> declared) {
    Spec spec = Spec.parse(loss.spec().text());
    boolean joint = loss.kind().equals(JointLoss.KIND.name());
    Optional<Family> suited = declared.filter(all -> all.labels().areJoint() == joint);
    criterion =
        joint
            ? find(JointLoss.KIND, loss, suited.map(all -> new Absent.Joint(spec, all)))
            : find(Loss.KIND, loss, suited.map(all -> new Absent.Scalar(spec, all)));
    Family own =
        joint ? StoredModels.family((JointLoss) criterion) : StoredModels.family((Loss) criterion);
    requireSame(loss, declared.stream().allMatch(own::agreesWith));
    return own;
  }

  @Override
  public Optional<KernelFormula> formula(Part part, int columns, Optional<KernelFormula> declared) {
    Spec spec = Spec.parse(part.spec().text());
    Kernel kernel = find(Kernel.KIND, part, declared.map(all -> new Absent.Similarity(spec, all)));
    kernels.put(part.spec().text(), kernel);
    requireSame(part, declared.isEmpty() || declared.equals(kernel.formula(columns)));
    return kernel.formula(columns);
  }

  /** Else the scorer and this model would predict differently. */
  private static void requireSame(Part part, boolean same) {
    String expected =
        "the " + part.kind() + " whose formulas the file holds, and the installed one has others";
    part.spec().require(same || part.origin() == Part.Origin.UNKNOWN, expected);
  }

  @Override
  public Transform transform(String name, Part part, JsonValue learned) {
    Expansion expansion = find(Expansion.KIND, part, Optional.empty());
    Map<String, List<Double>> numbers =
        new TreeMap<>(learned.map(each -> each.list(JsonValue::number)));
    try {
      return Schemas.transform(expansion, expansion.basis(numbers));
    } catch (InvalidInputException e) {
      throw e.within("In what '" + name + "' learned: ");
    }
  }

  @Override
  public boolean isPlugin(Part expansion) {
    return hasPlugin(Expansion.KIND, expansion);
  }

  private boolean hasPlugin(Kind<?> kind, Part part) {
    Catalogue catalogue = context.catalogue();
    return catalogue.has(kind, part.name())
        && !Catalogue.isBuiltIn(catalogue.provider(kind, part.name()));
  }

  private <T extends Plugin> T find(Kind<T> kind, Part part, Optional<T> standIn) {
    boolean lacks = part.origin() == Part.Origin.PLUGIN && !hasPlugin(kind, part);
    if (lacks && standIn.isPresent()) {
      return standIn.get();
    }
    String named = kind.name() + " '" + part.name() + "'";
    if (lacks && context.catalogue().has(kind, part.name())) {
      throw new InvalidInputException(
          Message.format("It needs a plugin's %s, and not the built-in one of that name.", named)
              .mend("%s", Absent.LOAD));
    }
    if (part.origin() == Part.Origin.BUILT_IN && hasPlugin(kind, part)) {
      throw InvalidInputException.of(
          "It needs the built-in %s, whose name a plugin has taken. Leave that plugin out.", named);
    }
    return context.create(kind, part.spec().text());
  }

  @Override
  public RuntimeException newer(long version) {
    return InvalidInputException.of(
        "Its format has version %s, and Onsager %s reads up to version %s. Upgrade Onsager, or fit"
            + " the model again.",
        version, Build.version(), ModelFile.VERSION);
  }
}
