/** Two losses, a penalty, an ensemble and two filters for Onsager. */
module com.example.plugin {
  requires transitive org.onsager.core;

  exports com.example.plugin;

  provides org.onsager.core.plugin.Provider with
      com.example.plugin.AveragedSgd.Factory,
      com.example.plugin.Band.Factory,
      com.example.plugin.Berhu.Factory,
      com.example.plugin.Exponential.Factory,
      com.example.plugin.GradientFlow.Factory,
      com.example.plugin.LogCosh.Factory;
}
