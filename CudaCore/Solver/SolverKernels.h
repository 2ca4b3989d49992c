#pragma once

#include "Runtime/Body.h"
#include "Solver/Laplacian.h"

namespace cudaflow {

struct StartSolve {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    R[i] *= Scale;
    RoundedR[i] = static_cast<float>(R[i]);
    X[i] = 0;
    if (Q != nullptr) {
      Q[i] = 0;
    }
  }

  double Scale;
  double* R;
  float* RoundedR;
  double* X;
  double* Q;
};

template <class Real>
struct DotProduct {
  CUDAFLOW_HOST_DEVICE Sum<double> operator()(Index i) const { return {A[i] * B[i]}; }

  const double* A;
  const Real* B;
};

struct TurnDirection {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    P[i] = Beta == 0 ? Z[i] : Z[i] + Beta * P[i];
  }

  const float* Z;
  double Beta; // 0 at first, when P is not to be read
  double* P;
};

/// Q = A P. Returns P . Q.
struct MultiplyDirection {
  CUDAFLOW_HOST_DEVICE Sum<double> operator()(const Vec3i& node) const {
    const Index i = Offset(A.Graph.Size, node);
    const double product = ProductOf(A, P, node, i);
    Q[i] = product;
    return {P[i] * product};
  }

  FineLaplacian<double> A;
  const double* P;
  double* Q;
};

/// Returns the new R . R.
struct TakeStep {
  CUDAFLOW_HOST_DEVICE Sum<double> operator()(Index i) const {
    const double residual = R[i] - Alpha * Q[i];
    X[i] += Alpha * P[i];
    R[i] = residual;
    RoundedR[i] = static_cast<float>(residual);
    return {residual * residual};
  }

  double Alpha;
  const double* P;
  const double* Q;
  double* X;
  double* R;
  float* RoundedR;
};

} // namespace cudaflow
