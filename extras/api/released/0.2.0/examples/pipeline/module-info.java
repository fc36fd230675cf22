module com.example.pipeline {
  requires org.onsager.app;

  // Guice calls the @Provides methods by reflection.
  opens com.example.pipeline to
      com.google.guice;
}
