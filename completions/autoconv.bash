# bash completion for the autoconv commands. It reads their --help, so it is never out of date.

_autoconv() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
  # bash splits --to-code=UTF-8 at the equals sign.
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}

  local help commands
  help=$("$1" --help 2>/dev/null)
  commands=$(sed -n '/^[Ss][A-Za-z]*[Ss]:$/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p' <<<"$help")
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
    help=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null)
  fi

  case $before in
    -f | -t | --from-code | --to-code | --only | --hint | --fallback)
      words=$(autoconv --list | sed 's|//$||')
      [[ $word == "${word^^}" ]] || words=${words,,}
      [[ $word == "${word^^}" ]] || word=${word,,}
      ;;
    --on-error) words='stop replace skip escape' ;;
    --component) words='path segment value form fragment url' ;;
    *)
      if [[ $word == -* ]]; then
        words=$(sed -n 's/^ \{1,10\}\(-[^ ]*, *\)*\(--[a-z-]*\).*/\2/p' <<<"$help")
      elif ((COMP_CWORD == 1)); then
        words=$commands
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _autoconv autoconv autoconv-migrate autoconv-url
