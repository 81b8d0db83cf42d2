// What the page reads of the JSON report. schemas/report.schema.json has all of it.

export type Severity = "critical" | "warning" | "info";
export type Status = "backed" | "skipped-only" | "unbacked" | "unknown";

export interface Finding {
  rule: string;
  section: string;
  severity: Severity;
  file: string;
  line: number;
  subject: string;
  message: string;
  evidence: { text: string; file?: string; line?: number; commit?: string }[];
  fix: { text: string };
  fingerprint: string;
}

export interface GraphNode {
  id: string;
  label: string;
  type: string;
  source_file: string | null;
  line: number | null;
}

export interface GraphEdge {
  source: string;
  target: string;
  relationship: string;
  order?: number;
}

export interface Cell {
  op: string;
  kind: string;
  file: string;
  line: number;
  device: string;
  status: Status;
  why: string | null;
  dtypes: string[];
  tests: { file: string; line: number; name: string; via: string[] }[];
}

export interface Report {
  source: { revision: string | null; branch: string | null };
  // A published site leaves these four out, unless it asks for findings.
  findings?: Finding[];
  summary?: { suppressed: number; sections: { section: string; not_checked?: string }[] };
  claims?: { verified: number; drifted: number; unknown: number };
  not_checked?: { what: string; why: string }[];
  graph?: { metadata: { repository_url?: string | null }; nodes: GraphNode[]; edges: GraphEdge[] };
  coverage?: { ops: Cell[] };
}
