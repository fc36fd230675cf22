/** Examples of the kinds of plugin that Onsager takes. */
module com.example.plugin {
  requires transitive org.onsager.core;

  exports com.example.plugin;

  provides org.onsager.core.plugin.Provider with
      com.example.plugin.AveragedSgd.Factory,
      com.example.plugin.Band.Factory,
      com.example.plugin.Berhu.Factory,
      com.example.plugin.Cycle.Factory,
      com.example.plugin.Exponential.Factory,
      com.example.plugin.GradientFlow.Factory,
      com.example.plugin.LogCosh.Factory,
      com.example.plugin.OrderedProbit.Factory,
      com.example.plugin.Pooling.Factory,
      com.example.plugin.ProximalGradient.Factory,
      com.example.plugin.Window.Factory;
}
