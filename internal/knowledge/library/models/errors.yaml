# Libraries that wrap and join errors.
version: 1
packages:
  - path: [github.com/pkg/errors, emperror.dev/errors, &crossplane github.com/crossplane/crossplane-runtime/pkg/errors]
    rows:
      - {names: New, effect: error.new}
      - {names: Errorf, effect: error.format}
      - {names: As, effect: error.as}
      - {names: Is, effect: error.is}
  - path: *crossplane
    rows:
      - {names: [Wrap, Wrapf, WithMessage, WithMessagef, Cause], effect: error.wrap}
      - {names: Join, effect: error.join}
      - {names: Errorf, is: wraps-with-verb}
  - path: [github.com/pkg/errors, emperror.dev/errors]
    rows:
      - {names: [Wrap, Wrapf, WithMessage, WithMessagef, WithStack, Cause], effect: error.wrap}
  - path: emperror.dev/errors
    rows:
      - {names: [WrapIf, WrapIff, WrapWithDetails, WrapIfWithDetails, WithDetails, WithStackIf], effect: error.wrap}
  - path: go.uber.org/multierr
    rows:
      - {names: Combine, effect: error.join}
  - path: github.com/hashicorp/go-multierror
    rows:
      - {names: Error.ErrorOrNil, effect: value.same}
