package org.onsager.app.read;

/** The row whose cells are being read. */
interface CurrentRow {
  RecordCells cells();

  Place place();
}
