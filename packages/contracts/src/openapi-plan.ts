/** What the gateway makes of an OpenAPI document. A bundle holds its plan and its interpreter, so the two change together. */
export interface ApiPlan {
  info: { name: string; version: string; instructions?: string };
  tools: PlannedTool[];
}

export interface PlannedTool {
  name: string;
  description: string;
  /** JSON text, so that a cold start parses only the schemas that it uses. */
  schema: string;
  method: string;
  baseUrl: string;
  path: string;
  accept?: string;
  /** The headers that the document says a reply may have. */
  replyHeaders?: string[];
  parameters: PlannedParameter[];
  body?: PlannedBody;
  /** Any one set will do. An empty one means that the API also takes anonymous calls. */
  security: PlannedCredential[][];
}

/** How a value is spelled where no media type says. */
export interface Spelling {
  style:
    | 'simple'
    | 'label'
    | 'matrix'
    | 'form'
    | 'cookie'
    | 'spaceDelimited'
    | 'pipeDelimited'
    | 'tabDelimited'
    | 'deepObject';
  explode: boolean;
  allowReserved?: boolean;
  /** Swagger 2: the style of each level of lists within a list. */
  inner?: Spelling['style'][];
}

export interface PlannedParameter extends Spelling {
  argument: string;
  name: string;
  in: 'path' | 'query' | 'querystring' | 'header' | 'cookie';
  /** For one that has `content`: it is written as this first, and then spelled as text. */
  media?: PlannedMedia;
}

/** How a value is written as a media type. */
export interface PlannedMedia {
  /** `lines` is a list, written as a sequence of JSON texts. */
  kind: 'json' | 'lines' | 'xml' | 'form' | 'multipart' | 'text' | 'binary';
  /** Without it, the value decides. */
  contentType?: string;
  /** For a form or parts: by a property's name, or by an item's index. */
  fields?: [key: string, field: PlannedField][];
  otherFields?: PlannedField;
  /** The first is the root's. They refer to each other by index, since schemas have cycles. */
  xml?: XmlShape[];
}

export interface PlannedField extends Omit<PlannedMedia, 'kind'> {
  /** Without it, the value decides: an object is JSON, and anything else is text. */
  kind?: PlannedMedia['kind'];
  /** Takes the place of the media type. */
  spelling?: Spelling;
  /** A list is one value, and not a field for each item. */
  isWhole?: boolean;
  /** An object is a file with its name and type. So is a string, in base64, if `kind` is `binary`. */
  takesFile?: boolean;
  /** Such a file is sent in base64. */
  isEncoded?: boolean;
  /** Of a part. Each is the argument's value if that is given, and else the fixed one. */
  headers?: { name: string; argument?: string; value?: string }[];
}

export interface XmlShape {
  name?: string;
  prefix?: string;
  namespace?: string;
  /** `none` is a list or an object with no element of its own. */
  node: 'element' | 'attribute' | 'text' | 'cdata' | 'none';
  properties?: [name: string, shape: number][];
  items?: number;
}

export interface PlannedBody extends PlannedMedia {
  required: boolean;
  /** The argument that is the whole body, or else the argument for each of its properties. */
  from: string | [property: string, argument: string][];
  /** Arguments that an optional body must have, if it is sent at all. */
  needs: string[];
  /** The argument that chooses a subtype, and the arguments that each of its values calls for. */
  subtypes?: { argument: string; needs: [value: string, needed: string[]][] };
  /** The argument that names the content type, where the document offers several. */
  typeFrom?: string;
}

export interface PlannedCredential {
  secret: string;
  in: 'header' | 'query' | 'cookie';
  name: string;
  scheme?: 'Bearer' | 'Basic';
  /** With it, `secret` is an OAuth client's secret, and what is sent is the token that it gets. */
  client?: OAuthClientPlan;
}

export interface OAuthClientPlan {
  /** The secret that holds the client's id. */
  idSecret: string;
  tokenUrl: string;
  /** Of the token request, such as `scope`. */
  parameters: Record<string, string>;
}
