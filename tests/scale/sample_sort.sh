#!/usr/bin/env bash
# shellcheck source=tests/programs/common.sh
source "$(dirname "$0")/../programs/common.sh"

# The ranks are all on this machine, and talk through shared memory.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader \
    OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_plm=isolated
on_ranks() {
    timeout 300 mpirun --oversubscribe -n "$1" "$build/bin/sample-sort" "${@:2}"
}

# usage: check RANKS COUNT KEY, where KEY is Perl that sees the position $_
check() {
    rm -f sorted
    perl -e "srand 1; print pack 'Q', $3 for 1 .. $2" >keys
    on_ranks "$1" keys sorted >shares
    perl -e 'local $/; print pack "Q*", sort { $a <=> $b } unpack "Q*", <>' keys | cmp - sorted
    # No rank ends with more than its share and a sixteenth.
    awk -v ranks="$1" -v count="$2" '$3 > count / ranks * 17 / 16 + ranks { over++ } END { exit over || NR != ranks }' shares
}

for ranks in 2 3; do
    # Zipf's law, where the smallest key takes half; and four fifths in one key, between keys of 64 bits.
    check "$ranks" 200001 'int 1 / (1 - rand)'
    check "$ranks" 200001 'rand() < 0.8 ? 1 << 63 : int(rand 2**32) << 32 | int rand 2**32'
done
check 3 100000 '~0'
# shellcheck disable=SC2016
check 3 100000 '(100000 - $_) ** 3'
# shellcheck disable=SC2016
check 3 2 '9 - $_'

refused 'sorted: MPI_ERR_FILE_EXISTS' on_ranks 2 keys sorted
refused 'missing: MPI_ERR_NO_SUCH_FILE' on_ranks 2 missing result
printf 'odd' >odd
refused 'no multiple of 8' on_ranks 2 odd result
