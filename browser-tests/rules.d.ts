/** What a site's generated `assets/rules.js` defines. */
declare const RULES: Entry[];
declare const UNCHECKED: Entry[];

/** What `assets/minisearch.js` defines. */
declare const MiniSearch: typeof import("minisearch").default;
