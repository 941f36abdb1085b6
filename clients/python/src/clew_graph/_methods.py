# `npm run docs` writes this file from the operations. Change those, and run it again.
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from ._client import Client


class Project(Client):
    """The code in one folder. See `open_project`."""

    def init(
        self,
        *,
        force: bool | None = None,
    ) -> Any:
        """Index a folder, keeping the index in its .clew/.

        force: Index even a home or root folder (default: false)
        """
        return self._call(
            "init",
            {
                "force": force,
            },
        )

    def explore(
        self,
        query: str,
        *,
        max_files: int | None = None,
        max_tokens: int | None = None,
        snapshot: int | None = None,
        explain: bool | None = None,
    ) -> Any:
        """Answer a question about the code with source lines, the call path and dependents.

        query: A question (add guessed names), names, an error, /regex/ or file:10-40. in:FOLDER narrows
        max_files: The most files to show source from: 12, unless every occurrence is asked for
        max_tokens: The reply's budget, 3000 by default
        snapshot: Answer from this snapshot of the code
        explain: Also print the features of the likeliest passages, beyond the budget
        """
        return self._call(
            "codegraph_explore",
            {
                "query": query,
                "maxFiles": max_files,
                "maxTokens": max_tokens,
                "snapshot": snapshot,
                "explain": explain,
            },
        )

    def map(
        self,
        *,
        folder: str | None = None,
        max_tokens: int | None = None,
    ) -> Any:
        """Show the main folders, their central symbols, what each uses, and the entry points.

        folder: Only this folder, from the project's root
        max_tokens: The reply's budget, 3000 by default
        """
        return self._call(
            "codegraph_map",
            {
                "folder": folder,
                "maxTokens": max_tokens,
            },
        )

    def affected(
        self,
        *,
        files: Sequence[str] | None = None,
        diff: bool | str | None = None,
        depth: int | None = None,
        filter: str | None = None,
    ) -> Any:
        """List the tests to run after a change: those that reach it, then those that may.

        files: The changed files (default: [])
        diff: Start from the symbols that differ from a git revision (HEAD)
        depth: Leave out the tests that are more steps away, which is not safe
        filter: A glob that says which files are tests
        """
        return self._call(
            "codegraph_affected",
            {
                "files": files,
                "diff": diff,
                "depth": depth,
                "filter": filter,
            },
        )

    def node(
        self,
        *,
        symbol: str | None = None,
        include_code: bool | None = None,
        file: str | None = None,
        line: int | None = None,
        offset: int | None = None,
        limit: int | None = None,
        symbols_only: bool | None = None,
    ) -> Any:
        """Show a symbol with its callers and callees, or a file with line numbers.

        symbol: A name, plain or qualified, such as pay or Stripe.pay
        include_code: The symbol's source (default: true)
        file: Alone, the file to read; with a symbol, the file that defines it
        line: The symbol around this line
        offset: The first line to read (default: 1)
        limit: The most lines to read (default: 2000)
        symbols_only: List the file's symbols instead of its lines (default: false)
        """
        return self._call(
            "codegraph_node",
            {
                "symbol": symbol,
                "includeCode": include_code,
                "file": file,
                "line": line,
                "offset": offset,
                "limit": limit,
                "symbolsOnly": symbols_only,
            },
        )

    def callers(
        self,
        symbol: str,
        *,
        file: str | None = None,
        limit: int | None = None,
    ) -> Any:
        """List the call sites of a symbol.

        symbol: A name, plain or qualified, such as pay or Stripe.pay
        file: Only the definitions in this file: its path, or the end of it
        limit: The most calls to list for each definition (default: 20)
        """
        return self._call(
            "codegraph_callers",
            {
                "symbol": symbol,
                "file": file,
                "limit": limit,
            },
        )

    def callees(
        self,
        symbol: str,
        *,
        file: str | None = None,
        limit: int | None = None,
    ) -> Any:
        """List what a symbol calls.

        symbol: A name, plain or qualified, such as pay or Stripe.pay
        file: Only the definitions in this file: its path, or the end of it
        limit: The most calls to list for each definition (default: 20)
        """
        return self._call(
            "codegraph_callees",
            {
                "symbol": symbol,
                "file": file,
                "limit": limit,
            },
        )

    def impact(
        self,
        symbol: str,
        *,
        file: str | None = None,
        depth: int | None = None,
    ) -> Any:
        """List what depends on a symbol, and the tests that reach it.

        symbol: A name, plain or qualified, such as pay or Stripe.pay
        file: Only the definitions in this file: its path, or the end of it
        depth: How many steps to follow (default: 2)
        """
        return self._call(
            "codegraph_impact",
            {
                "symbol": symbol,
                "file": file,
                "depth": depth,
            },
        )

    def unused(
        self,
        *,
        folder: str | None = None,
        limit: int | None = None,
    ) -> Any:
        """List the code that nothing reaches, and the code that only tests reach.

        folder: Only this folder, from the project's root
        limit: The most symbols in each list (default: 200)
        """
        return self._call(
            "codegraph_unused",
            {
                "folder": folder,
                "limit": limit,
            },
        )

    def files(
        self,
        *,
        path: str | None = None,
        pattern: str | None = None,
        format: Literal["tree", "flat", "grouped"] | None = None,
        include_metadata: bool | None = None,
        max_depth: int | None = None,
    ) -> Any:
        """List the indexed files.

        path: Only this folder
        pattern: Only paths that match this glob, such as *.ts or src/**/*.py
        format: The layout; grouped is by language (default: "tree")
        include_metadata: The counts of lines and symbols (default: true)
        max_depth: How many levels of folders to show
        """
        return self._call(
            "codegraph_files",
            {
                "path": path,
                "pattern": pattern,
                "format": format,
                "includeMetadata": include_metadata,
                "maxDepth": max_depth,
            },
        )

    def status(self) -> Any:
        """Show what the index holds, and which files were skipped."""
        return self._call("codegraph_status", {})

    def export(
        self,
        *,
        format: Literal["jsonl", "mermaid", "dot"] | None = None,
        around: str | None = None,
        depth: int | None = None,
    ) -> Any:
        """Print the code graph as data or as a diagram.

        format: The format (default: "jsonl")
        around: Only the callers and callees of this symbol
        depth: How many steps to follow from that symbol (default: 2)
        """
        return self._call(
            "export",
            {
                "format": format,
                "around": around,
                "depth": depth,
            },
        )

    def index(self) -> Any:
        """Build the index anew."""
        return self._call("index", {})

    def sync(self) -> Any:
        """Bring the index up to date, as every query does by itself."""
        return self._call("sync", {})

    def uninit(self) -> Any:
        """Remove the index. Graph memory stays."""
        return self._call("uninit", {})

    def query(
        self,
        query: str,
        *,
        kind: Literal["function", "method", "class", "interface", "type", "enum", "constant", "variable", "field", "component", "macro", "route", "namespace", "table", "column", "setting", "message"] | None = None,
        limit: int | None = None,
    ) -> Any:
        """Find symbols by name, and give their locations.

        query: A name, or parts of one
        kind: Only symbols of this kind
        limit: The most symbols to list (default: 10)
        """
        return self._call(
            "query",
            {
                "query": query,
                "kind": kind,
                "limit": limit,
            },
        )

    def search(
        self,
        query: str,
        *,
        top_k: int | None = None,
        mode: Literal["graph", "deps"] | None = None,
        snapshot: int | None = None,
    ) -> Any:
        """Search the code, and get the best matching symbols with their source.

        query: A question or names
        top_k: How many results, from 1 to 20
        mode: deps adds what the results use in other files (default: "graph")
        snapshot: Answer from this snapshot of the code
        """
        return self._call(
            "search",
            {
                "query": query,
                "top_k": top_k,
                "mode": mode,
                "snapshot": snapshot,
            },
        )

    def rules_list(
        self,
        *,
        rule_type: Literal["pattern", "preference", "constraint"] | None = None,
        scope: Literal["project", "global"] | None = None,
        status: Literal["observing", "active", "disabled"] | None = None,
        min_confidence: float | None = None,
    ) -> Any:
        """List retrieval rules.

        rule_type: Only rules of this type
        scope: Only rules of this scope
        status: Without it, all but the disabled
        min_confidence: The least effective confidence (default: 0)
        """
        return self._call(
            "rules_list",
            {
                "rule_type": rule_type,
                "scope": scope,
                "status": status,
                "min_confidence": min_confidence,
            },
        )

    def rules_add(
        self,
        rule_type: Literal["pattern", "preference", "constraint"],
        condition: str,
        *,
        rule_action: str | None = None,
        related_files: Sequence[str] | str | None = None,
        description: str | None = None,
        tags: Sequence[str] | str | None = None,
        scope: Literal["project", "global"] | None = None,
        confidence: float | None = None,
        source: str | None = None,
        priority: float | None = None,
    ) -> Any:
        """For queries like condition, boost or (constraint) hide files or symbols.

        rule_type: Whether the targets are brought in, lifted if found, or hidden
        condition: Words of the queries that it is for, two at least
        rule_action: Advice to print, or "boost" or "exclude" and more targets
        related_files: The targets: paths, folders, globs and symbols
        description: Kept with the rule, to no effect
        tags: Kept with the rule, to no effect
        scope: A global rule holds in every project (default: "project")
        confidence: The strength of its boost (default: 0.8)
        source: Who made it. Discovery says "auto" (default: "manual")
        priority: Higher ones are listed and printed first (default: 0)
        """
        return self._call(
            "rules_add",
            {
                "rule_type": rule_type,
                "condition": condition,
                "rule_action": rule_action,
                "related_files": related_files,
                "description": description,
                "tags": tags,
                "scope": scope,
                "confidence": confidence,
                "source": source,
                "priority": priority,
            },
        )

    def rules_apply(
        self,
        rule_id: str,
    ) -> Any:
        """Count a use of a rule.

        rule_id: As the list of rules gives it
        """
        return self._call(
            "rules_apply",
            {
                "rule_id": rule_id,
            },
        )

    def rules_verify(
        self,
        rule_id: str,
        *,
        correct: bool | None = None,
    ) -> Any:
        """Judge a rule; 3 correct activate it.

        rule_id: As the list of rules gives it
        correct: Whether the rule was right (default: true)
        """
        return self._call(
            "rules_verify",
            {
                "rule_id": rule_id,
                "correct": correct,
            },
        )

    def rules_prune(
        self,
        *,
        min_hit_rate: float | None = None,
        min_uses: int | None = None,
    ) -> Any:
        """Disable stale or unhelpful rules.

        min_hit_rate: The least share of its uses in which a rule must help (default: 0.1)
        min_uses: The uses that it gets before that counts (default: 5)
        """
        return self._call(
            "rules_prune",
            {
                "min_hit_rate": min_hit_rate,
                "min_uses": min_uses,
            },
        )

    def rules_discover(
        self,
        *,
        top_k: int | None = None,
        questions: Sequence[Mapping[str, Any]] | None = None,
    ) -> Any:
        """Learn from questions [{question,files,symbols}].

        top_k: How many results of a search count, from 1 to 20 (default: 5)
        questions: Rows as clew eval reads them, added to the stored ones
        """
        return self._call(
            "rules_discover",
            {
                "top_k": top_k,
                "questions": questions,
            },
        )

    def rules_enable(
        self,
        rule_id: str,
    ) -> Any:
        """Make a rule active, with its counters at zero.

        rule_id: As the list of rules gives it
        """
        return self._call(
            "rules_enable",
            {
                "rule_id": rule_id,
            },
        )

    def rules_disable(
        self,
        rule_id: str,
    ) -> Any:
        """Disable a rule.

        rule_id: As the list of rules gives it
        """
        return self._call(
            "rules_disable",
            {
                "rule_id": rule_id,
            },
        )

    def rules_remove(
        self,
        rule_id: str,
    ) -> Any:
        """Remove a rule.

        rule_id: As the list of rules gives it
        """
        return self._call(
            "rules_remove",
            {
                "rule_id": rule_id,
            },
        )

    def eval(
        self,
        file: str,
        *,
        top_k: int | None = None,
        learn: bool | None = None,
    ) -> Any:
        """Measure search on questions with known answers, and learn rules from its misses.

        file: JSON lines of {question, files?, symbols?}
        top_k: How many results count (default: 5)
        learn: Report what rules would gain on held-out questions, then add them (default: false)
        """
        return self._call(
            "eval",
            {
                "file": file,
                "top_k": top_k,
                "learn": learn,
            },
        )

    def admin_health(self) -> Any:
        """The state of the index, the cache and what was taught."""
        return self._call("admin_health", {})

    def admin_config(self) -> Any:
        """The configuration in force."""
        return self._call("admin_config", {})

    def admin_update_config(
        self,
        key: str,
        value: float | str,
    ) -> Any:
        """Change and save one of max_context_tokens, memory_top_k, max_hops, cache_max_size, max_snapshots."""
        return self._call(
            "admin_update_config",
            {
                "key": key,
                "value": value,
            },
        )

    def snapshot_create(self) -> Any:
        """Pin the code as it is. search and codegraph_explore then take snapshot: version."""
        return self._call("snapshot_create", {})

    def snapshot_read(
        self,
        version: int,
        *,
        file: str | None = None,
        offset: int | None = None,
    ) -> Any:
        """What changed since a snapshot, or a file's text in it.

        version: As snapshot_create gave it
        file: A path from the project's root
        offset: A cut text's next_offset (default: 0)
        """
        return self._call(
            "snapshot_read",
            {
                "version": version,
                "file": file,
                "offset": offset,
            },
        )

    def snapshot_status(self) -> Any:
        """The current version and the snapshots."""
        return self._call("snapshot_status", {})

    def scope_create(
        self,
        project_id: str,
        root: str,
        *,
        isolation: Literal["strict", "shared"] | None = None,
        description: str | None = None,
    ) -> Any:
        """Register and index a project. Only shared ones can be linked.

        project_id: The name that labels its results
        root: Its folder. A relative path starts at the current project's root, or in a shell at the current folder
        isolation: (default: "strict")
        description: Kept with the scope, to no effect
        """
        return self._call(
            "scope_create",
            {
                "project_id": project_id,
                "root": root,
                "isolation": isolation,
                "description": description,
            },
        )

    def scope_list(self) -> Any:
        """List the projects and their links."""
        return self._call("scope_list", {})

    def scope_link(
        self,
        project_a: str,
        project_b: str,
        *,
        link_type: Literal["reference", "bidirectional", "shared", "none"] | None = None,
    ) -> Any:
        """Have project_a search project_b too; shared also shares rules and synonyms.

        link_type: How they are linked (default: "reference")
        """
        return self._call(
            "scope_link",
            {
                "project_a": project_a,
                "project_b": project_b,
                "link_type": link_type,
            },
        )

    def scope_remove(
        self,
        project_id: str,
    ) -> Any:
        """Forget a scope and its links. Its index stays."""
        return self._call(
            "scope_remove",
            {
                "project_id": project_id,
            },
        )

    def synonym_add(
        self,
        cn_term: str,
        en_terms: Sequence[str] | str,
    ) -> Any:
        """Map a term in any language to the words that the code uses.

        cn_term: A word or phrase of questions, in any language
        en_terms: The code's words for it
        """
        return self._call(
            "synonym_add",
            {
                "cn_term": cn_term,
                "en_terms": en_terms,
            },
        )

    def synonym_discover(
        self,
        *,
        top_k: int | None = None,
    ) -> Any:
        """Chinese words of recent queries that have no mapping and no match.

        top_k: The most words to list (default: 10)
        """
        return self._call(
            "synonym_discover",
            {
                "top_k": top_k,
            },
        )

    def synonym_list(self) -> Any:
        """List the synonyms that were added."""
        return self._call("synonym_list", {})

    def synonym_remove(
        self,
        cn_term: str,
    ) -> Any:
        """Remove a term's synonyms.

        cn_term: A word or phrase of questions, in any language
        """
        return self._call(
            "synonym_remove",
            {
                "cn_term": cn_term,
            },
        )

    def remember(
        self,
        text: str,
        *,
        about: str | None = None,
        replaces: str | None = None,
        scope: Literal["project", "repository", "user"] | None = None,
    ) -> Any:
        """Keep what was hard to find out. Whoever explores that code is shown the note, marked stale once the code changes. Repeat a stale note to confirm it.

        about: A symbol, a file, a folder, path#name or path:line (default: the whole project)
        replaces: An outdated note's id. Its about and scope are kept unless given
        scope: project by default; repository writes a file to commit; user shows in all your projects
        """
        return self._call(
            "remember",
            {
                "text": text,
                "about": about,
                "replaces": replaces,
                "scope": scope,
            },
        )

    def recall(
        self,
        *,
        query: str | None = None,
        about: str | None = None,
        status: Literal["fresh", "stale", "elsewhere", "orphaned"] | None = None,
        limit: int | None = None,
        offset: int | None = None,
    ) -> Any:
        """Find notes by a question or by their code, or list them, newest first.

        query: Words, or a question
        about: A symbol, a file, a folder, path#name or path:line
        status: Only the notes with this status
        limit: How many at most (default: 20)
        offset: How many to pass over (default: 0)
        """
        return self._call(
            "recall",
            {
                "query": query,
                "about": about,
                "status": status,
                "limit": limit,
                "offset": offset,
            },
        )

    def forget(
        self,
        id: str | Sequence[str],
    ) -> Any:
        """Delete a note.

        id: As recall gives it, or a list of such
        """
        return self._call(
            "forget",
            {
                "id": id,
            },
        )

    def brief(self) -> Any:
        """Print what an agent should know as it starts: the project's notes and yours, and how many are stale."""
        return self._call("brief", {})

    def export_notes(
        self,
        *,
        scope: Literal["project", "repository", "user"] | None = None,
    ) -> Any:
        """Print the notes as JSON lines, the oldest first.

        scope: Only the notes of this scope
        """
        return self._call(
            "export_notes",
            {
                "scope": scope,
            },
        )

    def import_notes(
        self,
        file: str,
        *,
        scope: Literal["project", "repository", "user"] | None = None,
    ) -> Any:
        """Add the notes of an export, or the paragraphs and list items of a Markdown file.

        file: The file, or - for standard input
        scope: Where to keep them (default: an exported note's own scope, or project)
        """
        return self._call(
            "import_notes",
            {
                "file": file,
                "scope": scope,
            },
        )


class Memory(Client):
    """A graph memory. See `open_memory`."""

    def read_query(
        self,
        cypher: str,
        *,
        params: Mapping[str, Any] | None = None,
        snapshot_uri: str | None = None,
        code: bool | None = None,
        routing: bool | None = None,
        offset: int | None = None,
        timeout_ms: int | None = None,
    ) -> Any:
        """Run an openCypher query that only reads graph memory, or with code, the code index.

        params: The values of $name in the query
        snapshot_uri: An earlier snapshot: its URI, its commit's number, the start of its hash, or a date
        code: Query the project's files and symbols
        routing: Use the graph of routing and notes
        offset: How many rows to pass over (default: 0)
        timeout_ms: How long the query may run (default: 10000)
        """
        return self._call(
            "read_query",
            {
                "cypher": cypher,
                "params": params,
                "snapshot_uri": snapshot_uri,
                "code": code,
                "routing": routing,
                "offset": offset,
                "timeout_ms": timeout_ms,
            },
        )

    def write_query(
        self,
        cypher: str,
        *,
        params: Mapping[str, Any] | None = None,
        timeout_ms: int | None = None,
    ) -> Any:
        """Change graph memory with openCypher, in one commit. Also CREATE or DROP an INDEX or CONSTRAINT.

        params: The values of $name in the query
        timeout_ms: How long the query may run (default: 10000)
        """
        return self._call(
            "write_query",
            {
                "cypher": cypher,
                "params": params,
                "timeout_ms": timeout_ms,
            },
        )

    def get_schema(
        self,
        *,
        code: bool | None = None,
        routing: bool | None = None,
    ) -> Any:
        """List the labels, relationship types, properties, indexes and constraints.

        code: Of the code index
        routing: Use the graph of routing and notes
        """
        return self._call(
            "get_schema",
            {
                "code": code,
                "routing": routing,
            },
        )

    def get_capabilities(self) -> Any:
        """List the functions and procedures that a query can call, and its limits."""
        return self._call("get_capabilities", {})

    def ingest_nodes(
        self,
        *,
        removed_edge_ids: Sequence[str] | None = None,
        removed_node_ids: Sequence[str] | None = None,
        added_nodes: Sequence[Mapping[str, Any]] | None = None,
        updated_nodes: Sequence[Mapping[str, Any]] | None = None,
        added_edges: Sequence[Mapping[str, Any]] | None = None,
        delta: Mapping[str, Any] | None = None,
    ) -> Any:
        """Add, update and remove nodes and edges by their ids, in one commit. Repeating it changes nothing.

        removed_node_ids: Their edges go with them
        added_nodes: A known id is replaced, unless its content_hash is the same
        updated_nodes: Merged; null removes a key
        added_edges: A missing end becomes a Placeholder node
        delta: The same lists, in one object
        """
        return self._call(
            "ingest_nodes",
            {
                "removed_edge_ids": removed_edge_ids,
                "removed_node_ids": removed_node_ids,
                "added_nodes": added_nodes,
                "updated_nodes": updated_nodes,
                "added_edges": added_edges,
                "delta": delta,
            },
        )

    def create_live_view(
        self,
        name: str,
        query: str,
        *,
        params: Mapping[str, Any] | None = None,
        timeout_ms: int | None = None,
    ) -> Any:
        """Store a read query under a name, to poll with live_view_status.

        query: openCypher
        params: The values of $name in the query
        timeout_ms: How long the query may run (default: 10000)
        """
        return self._call(
            "create_live_view",
            {
                "name": name,
                "query": query,
                "params": params,
                "timeout_ms": timeout_ms,
            },
        )

    def live_view_status(
        self,
        name: str,
        *,
        offset: int | None = None,
        timeout_ms: int | None = None,
    ) -> Any:
        """Get a live view's rows, and its frontier, which rises only when they have changed.

        offset: How many rows to pass over (default: 0)
        timeout_ms: How long the query may run (default: 10000)
        """
        return self._call(
            "live_view_status",
            {
                "name": name,
                "offset": offset,
                "timeout_ms": timeout_ms,
            },
        )

    def list_live_views(self) -> Any:
        """List the live views."""
        return self._call("list_live_views", {})

    def drop_live_view(
        self,
        name: str,
    ) -> Any:
        """Remove a live view."""
        return self._call(
            "drop_live_view",
            {
                "name": name,
            },
        )

    def graph_rag(
        self,
        query: str,
        *,
        snapshot_uri: str | None = None,
        offset: int | None = None,
        timeout_ms: int | None = None,
    ) -> Any:
        """Find facts by a plain question, with labels, stored values, relationships ("Who owns billing?"), "how many", "confidence > 0.9", "today" and words to search for. Also gives evidence, and the Cypher that it ran.

        snapshot_uri: An earlier snapshot: its URI, its commit's number, the start of its hash, or a date
        offset: How many rows to pass over (default: 0)
        timeout_ms: How long the query may run (default: 10000)
        """
        return self._call(
            "graph_rag",
            {
                "query": query,
                "snapshot_uri": snapshot_uri,
                "offset": offset,
                "timeout_ms": timeout_ms,
            },
        )

    def create_skill(
        self,
        name: str,
        rule: str,
        *,
        cypher: str | None = None,
        kind: str | None = None,
    ) -> Any:
        """Keep derived relationships true through every later write. Pass kind and cypher, unless the rule reads like "Link Bug to Person as OWNED_BY when owner equals name" or "Link two Robot as PEER when they share zone".

        rule: The rule, as a sentence
        cypher: A read query that returns the nodes source and target, and maybe confidence
        kind: The type of the relationships
        """
        return self._call(
            "create_skill",
            {
                "name": name,
                "rule": rule,
                "cypher": cypher,
                "kind": kind,
            },
        )

    def list_skills(self) -> Any:
        """List the skills. One that has an error is paused."""
        return self._call("list_skills", {})

    def drop_skill(
        self,
        name: str,
    ) -> Any:
        """Remove a skill and its relationships."""
        return self._call(
            "drop_skill",
            {
                "name": name,
            },
        )

    def export(
        self,
        *,
        snapshot_uri: str | None = None,
        routing: bool | None = None,
    ) -> Any:
        """Print the nodes and relationships as JSON lines.

        snapshot_uri: An earlier snapshot: its URI, its commit's number, the start of its hash, or a date
        routing: Use the graph of routing and notes
        """
        return self._call(
            "export",
            {
                "snapshot_uri": snapshot_uri,
                "routing": routing,
            },
        )

    def import_(
        self,
        file: str,
        *,
        label: str | None = None,
        id: str | None = None,
        id_prefix: str | None = None,
        from_prefix: str | None = None,
        to_prefix: str | None = None,
        numeric: Sequence[str] | None = None,
        routing: bool | None = None,
    ) -> Any:
        """Add the nodes and edges of a CSV, JSON or JSONL file, in one commit.

        label: The label of the nodes that have none
        id: The column or field that holds the id (default: id)
        id_prefix: Put this before each id, to keep two tables' ids apart
        from_prefix: The prefix of from_id, where it differs from the ids'
        to_prefix: The prefix of to_id, likewise
        numeric: CSV columns that hold numbers such as 9.50, parted by commas
        routing: Use the graph of routing and notes
        """
        return self._call(
            "import",
            {
                "file": file,
                "label": label,
                "id": id,
                "id_prefix": id_prefix,
                "from_prefix": from_prefix,
                "to_prefix": to_prefix,
                "numeric": numeric,
                "routing": routing,
            },
        )

    def backup(
        self,
        file: str,
    ) -> Any:
        """Copy the graph to one file, with its history, views, skills, routing and notes."""
        return self._call(
            "backup",
            {
                "file": file,
            },
        )

    def restore(
        self,
        file: str,
        *,
        force: bool | None = None,
    ) -> Any:
        """Bring a backup back.

        force: Replace a graph that is not empty (default: false)
        """
        return self._call(
            "restore",
            {
                "file": file,
                "force": force,
            },
        )

    def snapshots(
        self,
        *,
        routing: bool | None = None,
    ) -> Any:
        """List the snapshots that can be read, newest first.

        routing: Use the graph of routing and notes
        """
        return self._call(
            "snapshots",
            {
                "routing": routing,
            },
        )

    def compact(
        self,
        keep: int,
        *,
        routing: bool | None = None,
    ) -> Any:
        """Drop all but the newest snapshots, and with them what had been deleted.

        keep: How many snapshots stay
        routing: Use the graph of routing and notes
        """
        return self._call(
            "compact",
            {
                "keep": keep,
                "routing": routing,
            },
        )

    def backup_all(
        self,
        file: str,
    ) -> Any:
        """Copy all that you stored to one file: every graph, notes, routing, rules, synonyms, scopes and settings.

        file: The file to write. It replaces no file but an earlier backup
        """
        return self._call(
            "backup_all",
            {
                "file": file,
            },
        )

    def restore_all(
        self,
        file: str,
        *,
        force: bool | None = None,
    ) -> Any:
        """Bring back what "clew backup" or "clew graph backup" wrote.

        file: The backup
        force: Replace what is stored now (default: false)
        """
        return self._call(
            "restore_all",
            {
                "file": file,
                "force": force,
            },
        )

    def route_request(
        self,
        utterance: str,
    ) -> Any:
        """Find the project that the user's request names, even if misheard. If the reply has a prompt, put it to the user, then follow nextStep.

        utterance: The user's words, unchanged
        """
        return self._call(
            "route_request",
            {
                "utterance": utterance,
            },
        )

    def confirm_route(
        self,
        utterance: str,
        project_id: str,
    ) -> Any:
        """Route to the project that was offered, and learn what the user calls it. Call it only after they said yes.

        utterance: The request that route_request was given
        """
        return self._call(
            "confirm_route",
            {
                "utterance": utterance,
                "projectId": project_id,
            },
        )

    def answer_clarification(
        self,
        utterance: str,
        answer: str,
    ) -> Any:
        """Settle which of several projects a request meant.

        utterance: The request that route_request was given
        answer: What the user replied, such as "laptop" or "the second"
        """
        return self._call(
            "answer_clarification",
            {
                "utterance": utterance,
                "answer": answer,
            },
        )

    def whats_running(
        self,
        *,
        state: Literal["running", "queued"] | None = None,
        offset: int | None = None,
    ) -> Any:
        """List the running and queued tasks, with their projects and machines.

        state: Only the tasks in this state
        offset: How many to pass over (default: 0)
        """
        return self._call(
            "whats_running",
            {
                "state": state,
                "offset": offset,
            },
        )

    def machine_blast_radius(
        self,
        machine: str,
        *,
        depth: int | None = None,
        offset: int | None = None,
    ) -> Any:
        """Show what depends on a machine, and which of its projects have copies elsewhere.

        depth: 1 for projects, 2 for their active tasks too (default: 2)
        offset: How many to pass over (default: 0)
        """
        return self._call(
            "machine_blast_radius",
            {
                "machine": machine,
                "depth": depth,
                "offset": offset,
            },
        )

    def project_history(
        self,
        project: str,
        *,
        machine: str | None = None,
        limit: int | None = None,
        offset: int | None = None,
    ) -> Any:
        """List the latest requests that were routed to a project.

        project: Its title, a confirmed alias or its id
        machine: Which copy, if there are several
        limit: How many at most (default: 5)
        offset: How many to pass over (default: 0)
        """
        return self._call(
            "project_history",
            {
                "project": project,
                "machine": machine,
                "limit": limit,
                "offset": offset,
            },
        )

    def why_heard(
        self,
        text: str,
        *,
        offset: int | None = None,
    ) -> Any:
        """Say whose title or alias a name is, and which request taught it.

        offset: How many to pass over (default: 0)
        """
        return self._call(
            "why_heard",
            {
                "text": text,
                "offset": offset,
            },
        )

    def register_machine(
        self,
        name: str,
        *,
        connected: bool | None = None,
        reason: str | None = None,
    ) -> Any:
        """Add or update a machine.

        connected: Leave it out to go by when the machine was last seen
        reason: Why it is not connected
        """
        return self._call(
            "register_machine",
            {
                "name": name,
                "connected": connected,
                "reason": reason,
            },
        )

    def register_project(
        self,
        title: str,
        workspace_root: str,
        *,
        machine: str | None = None,
    ) -> Any:
        """Add a project to route to, or retitle the one in that folder.

        workspace_root: Its folder. Only a shell on that machine may give a relative path
        machine: Where it is (default: this machine)
        """
        return self._call(
            "register_project",
            {
                "title": title,
                "workspaceRoot": workspace_root,
                "machine": machine,
            },
        )

    def record_task(
        self,
        project_id: str,
        title: str,
        state: Literal["queued", "running", "done", "failed", "cancelled"],
        *,
        id: str | None = None,
    ) -> Any:
        """Add or update a project's task.

        id: The task to update
        """
        return self._call(
            "record_task",
            {
                "projectId": project_id,
                "title": title,
                "state": state,
                "id": id,
            },
        )

    def teach_alias(
        self,
        project_id: str,
        text: str,
        *,
        kind: Literal["confirmed", "hint"] | None = None,
    ) -> Any:
        """Give a project another name.

        kind: A hint is asked about until it is confirmed (default: "confirmed")
        """
        return self._call(
            "teach_alias",
            {
                "projectId": project_id,
                "text": text,
                "kind": kind,
            },
        )

    def unregister(
        self,
        kind: Literal["machine", "project", "task", "alias"],
        id: str,
    ) -> Any:
        """Remove a machine, project, task or alias, with all that belongs to it. Notes stay.

        id: An id, a machine's name or an alias's text
        """
        return self._call(
            "unregister",
            {
                "kind": kind,
                "id": id,
            },
        )

    def list_registered(
        self,
        kind: Literal["machine", "project", "task", "alias"],
    ) -> Any:
        """List the machines, projects, tasks or aliases."""
        return self._call(
            "list_registered",
            {
                "kind": kind,
            },
        )
