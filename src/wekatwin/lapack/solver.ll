; The loop of `solver.eigenpairs`: it calls `dsyevr` on each matrix as MTJ's SymmDenseEVD does.

; Return the number of matrices solved. If that is not all, `info` holds LAPACK's complaint about
; the next, or 0 where Java would have thrown. The matrices are overwritten.
define i64 @solve(i64 %count, i64* %bounds, double* %matrices, double* %values, double* %vectors, i32* %info, i8* %memory, i32 %size) nounwind {
start:
  %heap = alloca %ref
  %all_memory = call %ref @reference(i8* %memory, i32 %size)
  br label %next
next:
  %index = phi i64 [0, %start], [%following, %solve]
  %offset = phi i64 [0, %start], [%end_offset, %solve]
  %more = icmp slt i64 %index, %count
  br i1 %more, label %solve, label %done
solve:
  %following = add i64 %index, 1
  %first_at = getelementptr i64, i64* %bounds, i64 %index
  %end_at = getelementptr i64, i64* %bounds, i64 %following
  %first = load i64, i64* %first_at
  %end = load i64, i64* %end_at
  %order = sub i64 %end, %first
  %area = mul i64 %order, %order
  %end_offset = add i64 %offset, %area
  %a = call %ref @part(double* %matrices, i64 %offset, i64 %area)
  %w = call %ref @part(double* %values, i64 %first, i64 %order)
  %z = call %ref @part(double* %vectors, i64 %offset, i64 %area)

  %n = trunc i64 %order to i32
  %rows = call i32 @llvm.smax.i32(i32 %n, i32 1)
  %lsuppz = mul i32 %rows, 2
  %lwork = mul i32 %rows, 33
  %liwork = mul i32 %rows, 10
  store %ref %all_memory, %ref* %heap
  %found = call %ref @array(%ref* %heap, i32 1, i64 4)
  %isuppz = call %ref @array(%ref* %heap, i32 %lsuppz, i64 4)
  %work = call %ref @array(%ref* %heap, i32 %lwork, i64 8)
  %iwork = call %ref @array(%ref* %heap, i32 %liwork, i64 4)
  %rest = load %ref, %ref* %heap
  %info_address = bitcast i32* %info to i8*
  %info_cell = call %ref @reference(i8* %info_address, i32 1)

  ; Each array is followed by an offset into it.
  %outcome = call {i1, i32} @"org/netlib/lapack/Dsyevr.dsyevr(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;I[DIIDDIIDLorg/netlib/util/intW;[DI[DII[II[DII[IIILorg/netlib/util/intW;)V"(
    %ref %rest,
    %ref {i8* null, i32 86},  ; V: vectors too
    %ref {i8* null, i32 65},  ; A: all of them
    %ref {i8* null, i32 85},  ; U: from the upper triangle
    i32 %n, %ref %a, i32 0, i32 %rows,
    double 0.0, double 0.0, i32 0, i32 0,  ; the limits of a range, unused
    double 0x0010000000000000,  ; the tolerance, 2^-1022
    %ref %found, %ref %w, i32 0, %ref %z, i32 0, i32 %rows, %ref %isuppz, i32 0,
    %ref %work, i32 0, i32 %lwork, %ref %iwork, i32 0, i32 %liwork, %ref %info_cell)
  %threw = extractvalue {i1, i32} %outcome, 0
  %complaint = load i32, i32* %info
  %complained = icmp ne i32 %complaint, 0
  %failed = or i1 %threw, %complained
  br i1 %failed, label %done, label %next
done:
  ret i64 %index
}

define internal %ref @part(double* %array, i64 %start, i64 %count) alwaysinline {
  %first = getelementptr double, double* %array, i64 %start
  %address = bitcast double* %first to i8*
  %length = trunc i64 %count to i32
  %part = call %ref @reference(i8* %address, i32 %length)
  ret %ref %part
}
