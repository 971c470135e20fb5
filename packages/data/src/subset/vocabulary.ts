/** What a project's SQL may be made of, by the names in PostgreSQL's parse tree. docs/data.md states the same. */

const words = (text: string) => new Set(text.trim().split(/\s+/));

/** With the word by which a trace names each. */
export const STATEMENTS = new Map([
  ['SelectStmt', 'SELECT'],
  ['InsertStmt', 'INSERT'],
  ['UpdateStmt', 'UPDATE'],
  ['DeleteStmt', 'DELETE'],
  ['TruncateStmt', 'TRUNCATE'],
  ['CreateStmt', 'CREATE TABLE'],
  ['IndexStmt', 'CREATE INDEX'],
  ['AlterTableStmt', 'ALTER TABLE'],
  ['RenameStmt', 'RENAME'],
  ['DropStmt', 'DROP'],
]);

export const NODES = words(`
  A_ArrayExpr A_Const A_Expr A_Indices A_Indirection A_Star AlterTableCmd BoolExpr BooleanTest CaseExpr CaseWhen
  CoalesceExpr CollateClause ColumnDef ColumnRef CommonTableExpr Constraint FuncCall GroupingFunc
  GroupingSet IndexElem Integer JoinExpr List LockingClause MinMaxExpr MultiAssignRef NamedArgExpr NullTest ParamRef
  RangeFunction RangeSubselect RangeVar ResTarget RowExpr SQLValueFunction SetToDefault SortBy String SubLink TypeCast
  WindowDef`);

/** A field that is not here, such as `schemaname`, `intoClause` or `options`, refuses its statement. */
export const FIELDS = words(`
  accessMethod action agg_distinct agg_filter agg_order agg_star agg_within_group alias aliascolnames aliasname all
  arg argnumber args arrayBounds behavior boolop booltesttype boolval bsval cmds collClause collation collname
  coldeflist colname colnames colno cols conname constraints content contype ctematerialized ctename ctequery ctes def
  deferrable defresult distinctClause elements endOffset expr exprs fields fk_attrs fk_del_action fk_del_set_cols
  fk_matchtype fk_upd_action frameOptions fromClause funcformat funcname functions fval generated_kind generated_when
  groupClause groupDistinct havingClause idxname if_not_exists including indexElems indexIncludingParams indexParams
  indirection infer inh initdeferred initially_valid isNatural is_enforced is_local is_slice isnull items ival
  join_using_alias jointype keys kind larg lateral lexpr lidx limitCount limitOffset limitOption lockedRels
  lockingClause missing_ok name names ncolumns newname node nulls_not_distinct nulls_ordering nulltesttype number
  objects objtype onConflictClause oncommit op opclass operName orderClause ordering ordinality over override
  partitionClause pk_attrs pktable quals rarg raw_default raw_expr recursive refname relation relationType relations
  relname relpersistence removeType renameType restart_seqs result returningClause rexpr row_format selectStmt
  skip_validation sortClause sortby_dir sortby_nulls source startOffset strength subLinkType subname subquery
  subselect subtype sval tableElts targetList testexpr typeName typemod typmod typmods uidx unique usingClause val
  valuesLists waitPolicy whereClause windowClause withClause`);

/** Fields of which only some values will do. */
export const VALUES: Partial<Record<string, RegExp>> = {
  accessMethod: /^(btree|hash|gin|gist|brin)$/,
  contype: /^CONSTR_(NULL|NOTNULL|DEFAULT|IDENTITY|GENERATED|CHECK|PRIMARY|UNIQUE|FOREIGN|ATTR_\w+)$/,
  objtype: /^OBJECT_TABLE$/,
  oncommit: /^ONCOMMIT_NOOP$/,
  op: /^(SETOP_\w+|IS_GREATEST|IS_LEAST|SVFOP_(CURRENT_DATE|(CURRENT_|LOCAL)TIME(STAMP)?(_N)?))$/,
  relpersistence: /^p$/,
  removeType: /^OBJECT_(TABLE|INDEX)$/,
  renameType: /^OBJECT_(TABLE|INDEX|COLUMN|TABCONSTRAINT)$/,
  subtype:
    /^AT_((Add|Drop)(Column|Constraint)|ColumnDefault|(Set|Drop)NotNull|AlterColumnType|ValidateConstraint)$/,
};

export const TYPES = words(`
  bool int2 int4 int8 float4 float8 numeric serial bigserial smallserial serial2 serial4 serial8 text varchar bpchar
  bytea uuid json jsonb date time timetz timestamp timestamptz interval inet cidr tsvector tsquery int4range int8range
  numrange daterange tsrange tstzrange`);

/** What an allowed expression implies and the catalog spells out, as in `to_tsvector('english'::regconfig, body)`. */
export const IMPLIED_TYPES = words('regconfig jsonpath char name bit varbit unknown');
export const IMPLIED_FIELDS = words('func_variadic');

/** None reads or changes anything but its arguments, the clock and the random generator. */
export const FUNCTIONS = words(`
  array_agg avg bit_and bit_or bool_and bool_or corr count every json_agg json_object_agg jsonb_agg jsonb_object_agg
  max min mode percentile_cont percentile_disc stddev stddev_pop stddev_samp string_agg sum var_pop var_samp variance

  cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank row_number

  abs acos asin atan atan2 cbrt ceil ceiling cos degrees div exp floor gcd lcm ln log log10 mod pi pow power radians
  random round sign sin sqrt tan trunc width_bucket

  ascii btrim char_length character_length chr concat concat_ws convert_from convert_to decode encode format initcap
  left length like_escape lower lpad ltrim md5 normalize octet_length overlay position regexp_count regexp_like
  regexp_match regexp_matches regexp_replace regexp_split_to_array regexp_split_to_table regexp_substr repeat replace
  reverse right rpad rtrim sha256 sha512 similar_to_escape split_part starts_with string_to_array string_to_table
  strpos substr substring to_char to_hex to_number translate upper

  age clock_timestamp date date_bin date_part date_trunc extract isfinite justify_interval make_date make_interval
  make_time make_timestamp make_timestamptz now overlaps statement_timestamp timezone to_date to_timestamp
  transaction_timestamp

  array_to_json json_array_elements json_array_elements_text json_array_length json_build_array json_build_object
  json_each json_each_text json_extract_path json_extract_path_text json_object_keys json_strip_nulls json_to_record
  json_to_recordset json_typeof jsonb_array_elements jsonb_array_elements_text jsonb_array_length jsonb_build_array
  jsonb_build_object jsonb_each jsonb_each_text jsonb_extract_path jsonb_extract_path_text jsonb_insert
  jsonb_object_keys jsonb_path_exists jsonb_path_match jsonb_path_query jsonb_path_query_array jsonb_path_query_first
  jsonb_pretty jsonb_set jsonb_strip_nulls jsonb_to_record jsonb_to_recordset jsonb_typeof row_to_json to_json to_jsonb

  array_append array_cat array_length array_lower array_position array_positions array_prepend array_remove
  array_replace array_to_string array_upper cardinality generate_series generate_subscripts unnest

  phraseto_tsquery plainto_tsquery setweight to_tsquery to_tsvector ts_headline ts_rank ts_rank_cd websearch_to_tsquery

  daterange gen_random_uuid int4range int8range isempty num_nonnulls num_nulls numrange tsrange tstzrange`);
