/** What a site's generated `assets/rules.js` defines. */
declare const RULES: RuleEntry[];
