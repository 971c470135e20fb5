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
  parameters: PlannedParameter[];
  body?: PlannedBody;
  /** Any one set will do. An empty one means that the API also takes anonymous calls. */
  security: PlannedCredential[][];
}

/** How a value is spelled. `json` stands for a parameter that has `content`. */
export interface Spelling {
  style:
    | 'simple'
    | 'label'
    | 'matrix'
    | 'form'
    | 'spaceDelimited'
    | 'pipeDelimited'
    | 'tabDelimited'
    | 'deepObject'
    | 'json';
  explode: boolean;
  allowReserved?: boolean;
}

export interface PlannedParameter extends Spelling {
  argument: string;
  name: string;
  in: 'path' | 'query' | 'header' | 'cookie';
}

export interface PlannedField extends Spelling {
  /** Its value is a file, given in base64. */
  isFile?: boolean;
  contentType?: string;
}

export interface PlannedBody {
  kind: 'json' | 'form' | 'multipart' | 'text' | 'binary';
  contentType: string;
  required: boolean;
  /** The argument that is the whole body, or else the argument for each of its properties. */
  from: string | [property: string, argument: string][];
  /** Arguments that an optional body must have, if it is sent at all. */
  needs: string[];
  fields: [property: string, field: PlannedField][];
}

export interface PlannedCredential {
  secret: string;
  in: 'header' | 'query' | 'cookie';
  name: string;
  scheme?: 'Bearer' | 'Basic';
}
