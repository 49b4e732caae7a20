// Tune Sphinx's search: definitions first, snippets from the prose, and hits marked on arrival.
addEventListener("DOMContentLoaded", () => {
  const results = document.getElementById("search-results");
  if (!results || !location.pathname.endsWith("search.html")) return;
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const phrase = query.toLowerCase().trim();

  Scorer.score = ([page, title, anchor, , score]) => {
    if (page === "book/glossary") {
      const term = title.split(" > ").pop().toLowerCase();
      return score + (anchor && term === phrase ? 2000 : anchor ? 1000 : 0);
    }
    return page === "book/reference" ? score / 10 : score; // teaching before the library's names
  };

  // Sphinx looks for stems such as "homophili" in all of a page's text, LaTeX and code included.
  Search.makeSearchSummary = (html, stems, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const part = (anchor && page.getElementById(anchor.slice(1))) || page.querySelector("article");
    if (!part) return null;
    part.querySelectorAll("script, noscript, .run-links, .headerlink").forEach((e) => e.remove());
    for (const math of part.querySelectorAll(".math")) {
      const plain = math.textContent.replace(/^\s*\\[([]|\\[)\]]\s*$/g, "").replaceAll("\\%", "%");
      math.textContent = /[\\^_{]/.test(plain) ? "…" : plain;
    }
    const texts = [...part.querySelectorAll("p, td")].map((p) => p.textContent.replace(/\s+/g, " ").trim());
    const wanted = [phrase, ...[...stems].map((stem) => stem.replace(/i$/, ""))];
    const having = (word) => texts.find((text) => text.toLowerCase().includes(word));
    const word = anchor ? undefined : wanted.find(having); // a section is best shown by its start
    const text = word ? having(word) : texts.find(Boolean);
    if (!text) return null;
    const hit = word ? text.toLowerCase().indexOf(word) : 0;
    const start = hit > 160 ? text.indexOf(" ", hit - 100) + 1 : 0;
    const end = text.indexOf(" ", start + 240);
    const summary = document.createElement("p");
    summary.className = "context";
    summary.textContent = `${start ? "… " : ""}${text.slice(start, end < 0 ? undefined : end)}${end < 0 ? "" : " …"}`;
    markHits(summary);
    return summary;
  };

  function markHits(summary) {
    const words = phrase.split(/\s+/).filter((word) => word.length > 2);
    if (!words.length) return;
    const pattern = words.map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|");
    const pieces = summary.textContent.split(new RegExp(`(${pattern})`, "i"));
    const marked = (text) => Object.assign(document.createElement("span"), { className: "highlighted", textContent: text });
    summary.replaceChildren(...pieces.map((piece, i) => (i % 2 ? marked(piece) : piece)));
  }

  // A page marks the words in its ?highlight=. Sphinx's own hand-over is lost on this page's load.
  new MutationObserver(() => {
    localStorage.removeItem("sphinx_highlight_terms");
    const words = phrase.split(/\s+/).filter((word) => !stopwords.includes(word)).join(" ");
    for (const link of results.querySelectorAll("li > a:not([href*='?'])")) {
      link.search = new URLSearchParams({ highlight: words });
    }
  }).observe(results, { childList: true, subtree: true });
});
