module com.example.library {
  requires org.onsager.algorithms;
  requires org.onsager.losses;
  requires org.onsager.regularizers;
}
