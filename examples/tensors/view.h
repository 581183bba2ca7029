/* A batch of matrices that lies in a buffer with any strides. A stride of 0 repeats a matrix, row or column.
 */
#ifndef CLADE_EXAMPLES_TENSORS_VIEW_H
#define CLADE_EXAMPLES_TENSORS_VIEW_H

typedef struct view {
    unsigned batches, rows, columns;
    unsigned batch_stride, row_stride, column_stride; /* in elements */
} view;

#endif
