/** The built-in penalties. */
module org.onsager.regularizers {
  requires transitive org.onsager.core;

  exports org.onsager.regularizers;

  provides org.onsager.core.plugin.Provider with
      org.onsager.regularizers.GroupLasso.Factory,
      org.onsager.regularizers.FusedLasso.Factory,
      org.onsager.regularizers.Slope.Factory,
      org.onsager.regularizers.ElasticNet.Factory,
      org.onsager.regularizers.Lasso.Factory,
      org.onsager.regularizers.NoPenalty.Factory,
      org.onsager.regularizers.NonNegativeLasso.Factory,
      org.onsager.regularizers.Ridge.Factory;
}
