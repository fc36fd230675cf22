package org.onsager.app.report;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.onsager.app.chart.Figure;
import org.onsager.app.io.Markup;
import org.onsager.core.Numbers;

/** Builds a page from the top down. Everything given to it is text, never markup. */
public final class HtmlReport {
  private static final int DIGITS = 5;
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>%1$s</title>
      <style>
      body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;
             max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
      figure { margin: 1rem 0; }
      figure > svg { max-width: 100%%; height: auto; }
      .narrow { display: none; }
      @media (max-width: 36rem) { .wide { display: none; } .narrow { display: block; } }
      .facts { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .2rem 1rem; }
      dt { color: #5f6368; }
      dd { margin: 0; }
      .table { overflow-x: auto; margin: .5rem 0; }
      table { border-collapse: collapse; font-size: .85rem; font-variant-numeric: tabular-nums; }
      th, td { padding: .2rem .6rem; border-bottom: 1px solid #ddd; text-align: left; white-space: nowrap; }
      .number { text-align: right; }
      .notice { border-left: 4px solid #e69f00; background: #fff8e8; padding: .4rem .8rem; }
      pre { background: #f6f8fa; padding: 1rem; overflow-x: auto; font-size: .85rem; }
      summary { cursor: pointer; }
      </style>
      </head>
      <body>
      <h1>%1$s</h1>
      %2$s</body>
      </html>
      """;

  private final String title;
  private final StringBuilder body = new StringBuilder();

  public HtmlReport(String title) {
    this.title = title;
  }

  public HtmlReport heading(String text) {
    return element("h2", "", text);
  }

  public HtmlReport subheading(String text) {
    return element("h3", "", text);
  }

  public HtmlReport paragraph(String text) {
    return text.isBlank() ? this : element("p", "", text);
  }

  /** A paragraph that stands out. */
  public HtmlReport notice(String text) {
    return element("p", " class=\"notice\"", text);
  }

  /** Text with its spaces and lines kept. */
  public HtmlReport listing(String text) {
    return element("pre", "", text);
  }

  /** The figure in two layouts, of which the screen's width shows one. */
  public HtmlReport figure(Figure figure) {
    body.append("<figure class=\"wide\">\n").append(figure.svg()).append("</figure>\n");
    body.append("<figure class=\"narrow\">\n").append(figure.narrowSvg()).append("</figure>\n");
    return this;
  }

  /** Names beside their values, in the map's order. */
  public HtmlReport facts(Map<String, String> facts) {
    body.append("<dl class=\"facts\">\n");
    facts.forEach((name, value) -> element("dt", "", name).element("dd", "", value));
    body.append("</dl>\n");
    return this;
  }

  /** A table of text, numbers, which are rounded, and nulls, which are left blank. */
  public HtmlReport table(List<String> columns, List<List<@Nullable Object>> rows) {
    List<String> classes =
        IntStream.range(0, columns.size())
            .mapToObj(j -> rows.stream().anyMatch(row -> row.get(j) instanceof Number))
            .map(numeric -> numeric ? " class=\"number\"" : "")
            .toList();
    body.append("<div class=\"table\"><table>\n<tr>");
    for (int j = 0; j < columns.size(); j++) {
      element("th", classes.get(j), columns.get(j));
    }
    for (List<@Nullable Object> row : rows) {
      body.append("</tr>\n<tr>");
      for (int j = 0; j < columns.size(); j++) {
        Object cell = row.get(j);
        element(
            "td",
            classes.get(j),
            cell instanceof Double number
                ? Numbers.rounded(number, DIGITS)
                : Objects.toString(cell, ""));
      }
    }
    body.append("</tr>\n</table></div>\n");
    return this;
  }

  /** A part that stays closed until its summary is clicked. */
  public HtmlReport folded(String summary, Consumer<HtmlReport> content) {
    body.append("<details>");
    content.accept(element("summary", "", summary));
    body.append("</details>\n");
    return this;
  }

  public String html() {
    return PAGE.formatted(Markup.escape(title), body);
  }

  private HtmlReport element(String tag, String attributes, String text) {
    body.append("<" + tag + attributes + ">" + Markup.escape(text) + "</" + tag + ">\n");
    return this;
  }
}
