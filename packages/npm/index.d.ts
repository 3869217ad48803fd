/** Validates a document, in JSON or YAML, under the built-in spec. */
export function validate(text: string, options?: Options): Result;

/** Fixes a document under the built-in spec until nothing changes, as `mcprules validate --fix` does. */
export function fix(text: string, options?: FixOptions): Fixed;

/**
 * Validates documents under one spec. A spec that can't be loaded, or a document past a limit, is
 * thrown as an `Error` whose `cause` is a {@link Failure}.
 */
export class Validator {
  /**
   * @param files The text of each file of a spec folder, or of a repository in the published layout,
   * by its path there with `/`. Without them, the spec is the built-in one.
   */
  constructor(files?: Readonly<Record<string, string>>);
  validate(text: string, options?: Options): Result;
  fix(text: string, options?: FixOptions): Fixed;
  /** Frees the spec's memory now, and not at some later garbage collection. */
  free(): void;
}

export interface Options {
  /** The document's name. Without `.json`, `.yaml` or `.yml`, text that opens with `{` or `[` is JSON. */
  name?: string;
}

export interface FixOptions extends Options {
  /** Whether to make guesses and removals too, as `--unsafe-fixes` does. */
  unsafe?: boolean;
}

/** What `mcprules validate --format json` prints for a document. */
export interface Result {
  file: string;
  /** The spec, as reports name it. */
  spec: string;
  /** Whether there is no error. That is a verdict only if `complete` isn't `false`. */
  valid: boolean;
  /** Present if some rule of the spec has no check. */
  complete?: false;
  notChecked?: { rule: string; protocolVersions?: string[] }[];
  diagnostics: Diagnostic[];
  results: RuleResult[];
}

export interface Fixed {
  /** The new text, which keeps its comments, layout and line ends. */
  text: string;
  /** How many fixes were made. */
  count: number;
  /** The result of the new text. */
  result: Result;
}

/** Lines and columns start at 1, columns count characters, and the end is the place after the last. */
export interface Region {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** What `slice` takes, on the text without a byte-order mark. */
  range: [start: number, end: number];
}

/** The member names and indexes that lead to a value. */
export type Path = (string | number)[];

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };

export interface Diagnostic extends Region {
  rule: string;
  severity: "error" | "warning";
  /** For content reached through a component, this is the reference. */
  path: Path;
  /** The MCP versions concerned, where the rule depends on the version. */
  protocolVersions?: string[];
  /** It can quote the document, so escape it for wherever it is shown. */
  message: string;
  help?: string;
  detail?: Detail;
  /** The place inside the component, for content reached through one. */
  relatedLocations?: (Region & { path: Path; relation: "component-definition" })[];
  fix?: Fix;
}

/** The facts of a finding that comes from the document schema. */
export interface Detail {
  /** Such as `missing-member`. The set is open. */
  kind: string;
  member?: string;
  members?: string[];
  allowedMembers?: string[];
  allowedMemberPatterns?: string[];
  allowedValues?: Json[];
  expectedTypes?: string[];
  keyword?: string;
  limit?: Json;
  selector?: { member: string; value: Json };
}

export interface Fix {
  title: string;
  /** Whether it has one reading and loses nothing. */
  safe: boolean;
  /** In order and apart. Their places are those of the unedited text, so make the last one first. */
  edits: (Region & { text: string })[];
}

/** What one rule concluded, for one MCP version or for the whole document. */
export interface RuleResult {
  rule: string;
  protocolVersion?: string;
  status: "passed" | "failed" | "warning" | "not-applicable" | "not-evaluated" | "delegated";
  /** Why the rule was not evaluated. */
  reason?: "earlier-stage-failed" | "not-implemented" | "operation";
}

/** Why there is no result. */
export interface Failure {
  file: string;
  line?: number;
  column?: number;
  message: string;
  help?: string;
}
