export interface Difference {
  /** Some caller that the old card served is not served by the new one. */
  readonly isBreaking: boolean;
  readonly message: string;
}

export const breaking = (message: string): Difference => ({ isBreaking: true, message });

export const compatible = (message: string): Difference => ({ isBreaking: false, message });
