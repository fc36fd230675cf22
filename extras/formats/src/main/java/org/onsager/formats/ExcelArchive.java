package org.onsager.formats;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Sheet;

/** What a workbook's XML declares and the reader of its cells does not tell. */
final class ExcelArchive {
  /** An XML element's attributes. */
  private record Element(Map<String, String> attributes) {
    String get(String name) {
      return attributes.getOrDefault(name, "");
    }
  }

  private final ZipFile zip;
  private final Map<String, ZipEntry> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final XMLInputFactory xml = new InputFactoryImpl();
  private final String workbook;
  private final Optional<String> styles;

  ExcelArchive(ZipFile zip, Path path) throws IOException {
    this.zip = zip;
    requireWhole(path);
    zip.stream().forEach(entry -> parts.put("/" + entry.getName().replace('\\', '/'), entry));
    xml.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    this.workbook = partOfType(".main+xml").orElse("/xl/workbook.xml");
    this.styles = partOfType(".spreadsheetml.styles+xml");
  }

  /** The reader checks neither the sizes that the archive declares nor its checksums. */
  private void requireWhole(Path path) throws IOException {
    List<? extends ZipEntry> entries = zip.stream().toList();
    RowSource.requireRoom(path, entries.stream().mapToDouble(ZipEntry::getSize).sum());
    byte[] buffer = new byte[1 << 16];
    for (ZipEntry entry : entries) {
      try (CheckedInputStream bytes =
          new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
        long size = 0;
        for (int read = 0; read >= 0 && size <= entry.getSize(); read = bytes.read(buffer)) {
          size += read;
        }
        if (size != entry.getSize() || bytes.getChecksum().getValue() != entry.getCrc()) {
          throw new IOException(entry + " is not as the archive declares.");
        }
      }
    }
  }

  /** A library that cannot compute formulas asks for it on loading, and saves no value or a 0. */
  boolean isComputed() throws IOException {
    return elements(workbook, "workbook", "calcPr").stream()
        .noneMatch(settings -> settings.get("fullCalcOnLoad").matches("1|true"));
  }

  boolean hasStyles() {
    return styles.isPresent();
  }

  /** The cells' own number formats, by id. A conditional format may use one of these ids anew. */
  Map<Integer, String> numberFormats() throws IOException {
    Map<Integer, String> codes = new HashMap<>();
    for (Element format : elements(styles.orElse(""), "numFmts", "numFmt")) {
      codes.put(Integer.valueOf(format.get("numFmtId")), format.get("formatCode"));
    }
    return codes;
  }

  List<CellRangeAddress> merges(Sheet sheet) throws IOException {
    return elements(part(sheet), "mergeCells", "mergeCell").stream()
        .map(merge -> CellRangeAddress.valueOf(merge.get("ref")))
        .toList();
  }

  /** The totals rows of the sheet's tables. */
  List<CellRangeAddress> totals(Sheet sheet) throws IOException {
    List<CellRangeAddress> totals = new ArrayList<>();
    for (String part : related(part(sheet), link -> link.get("Type").endsWith("/table"))) {
      for (Element table : elements(part, "", "table")) {
        CellRangeAddress all = CellRangeAddress.valueOf(table.get("ref"));
        if (!table.get("totalsRowCount").matches("0?")) {
          totals.add(
              new CellRangeAddress(
                  all.getLastRow(), all.getLastRow(), all.getFirstColumn(), all.getLastColumn()));
        }
      }
    }
    return totals;
  }

  private String part(Sheet sheet) throws IOException {
    return related(workbook, link -> link.get("Id").equals(sheet.getId())).get(0);
  }

  private Optional<String> partOfType(String end) throws IOException {
    return elements("/[Content_Types].xml", "Types", "Override").stream()
        .filter(type -> type.get("ContentType").endsWith(end))
        .map(type -> type.get("PartName"))
        .filter(parts::containsKey)
        .findFirst();
  }

  /** The parts that this one links to. */
  private List<String> related(String part, Predicate<Element> wanted) throws IOException {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    String links = folder + "_rels/" + part.substring(folder.length()) + ".rels";
    return elements(links, "Relationships", "Relationship").stream()
        .filter(wanted)
        .map(link -> link.get("Target"))
        .map(target -> target.startsWith("/") ? target : folder + target)
        .map(target -> target.replaceAll("/[^/]+/\\.\\./", "/"))
        .toList();
  }

  /** A part's elements of this name and parent; none if there is no such part. */
  private List<Element> elements(String part, String parent, String name) throws IOException {
    List<Element> found = new ArrayList<>();
    ZipEntry entry = parts.get(part);
    if (entry == null) {
      return found;
    }
    try (InputStream bytes = zip.getInputStream(entry)) {
      XMLStreamReader reader = xml.createXMLStreamReader(bytes);
      Deque<String> open = new ArrayDeque<>(List.of(""));
      while (reader.hasNext()) {
        if (reader.next() == XMLStreamReader.END_ELEMENT) {
          open.pop();
        } else if (reader.isStartElement()) {
          if (reader.getLocalName().equals(name) && open.element().equals(parent)) {
            Map<String, String> attributes = new HashMap<>();
            for (int k = 0; k < reader.getAttributeCount(); k++) {
              attributes.put(reader.getAttributeLocalName(k), reader.getAttributeValue(k));
            }
            found.add(new Element(attributes));
          }
          open.push(reader.getLocalName());
        }
      }
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
    return found;
  }
}
