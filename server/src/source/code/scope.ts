import type { Expression, Name } from './expression';

export interface Variable {
  /** All that is ever assigned to it. A parameter or a loop variable has one that is unknown. */
  readonly values: Expression[];
  readonly uses: Name[];
  /** Before this offset, the name still means that of an outer scope. */
  readonly from: number;
  /** A pointer to it is taken, through which anything may be stored. */
  isAddressed?: boolean;
}

export class Scope {
  private readonly variables = new Map<string, Variable>();

  constructor(
    readonly kind: 'function' | 'block' | 'class',
    readonly parent?: Scope,
  ) {}

  declare(name: string, from = 0): Variable {
    const variable = this.variables.get(name) ?? { values: [], uses: [], from };
    this.variables.set(name, variable);
    return variable;
  }

  /** Makes the name mean here what it means in another scope. */
  share(name: string, variable: Variable): void {
    this.variables.set(name, variable);
  }

  /** The body of a class is not in scope in its methods. */
  find(name: string, offset: number, isInnermost = true): Variable | undefined {
    const own = this.kind === 'class' && !isInnermost ? undefined : this.variables.get(name);
    return own && own.from <= offset ? own : this.parent?.find(name, offset, false);
  }

  get names(): string[] {
    return [...this.variables.keys()];
  }

  get file(): Scope {
    return this.parent?.file ?? this;
  }

  /** The nearest scope that is not a block. */
  get body(): Scope {
    return this.kind === 'block' && this.parent ? this.parent.body : this;
  }
}

export function variableOf({ name, scope, span }: Name): Variable | undefined {
  return scope.find(name, span.start);
}

/** What a name stands for, if it is bound exactly once. */
export function onlyValueOf(name: Name): Expression | undefined {
  const values = variableOf(name)?.values;
  return values?.length === 1 ? values[0] : undefined;
}
