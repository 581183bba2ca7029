// Bullet's OpenCL rigid-body pipeline, on clade's own queue.
#include "peers/peer.hpp"
#include "support/pile.h"

#include <clade/opencl.h>

#include <Bullet3Collision/BroadPhaseCollision/b3DynamicBvhBroadphase.h>
#include <Bullet3Collision/NarrowPhaseCollision/shared/b3RigidBodyData.h>
#include <Bullet3Common/b3Logging.h>
#include <Bullet3OpenCL/BroadphaseCollision/b3GpuSapBroadphase.h>
#include <Bullet3OpenCL/Initialize/b3OpenCLUtils.h>
#include <Bullet3OpenCL/RigidBody/b3GpuNarrowPhase.h>
#include <Bullet3OpenCL/RigidBody/b3GpuRigidBodyPipeline.h>
#include <algorithm>
#include <vector>

namespace {

b3Config config_for(int bodies) {
    b3Config config;
    config.m_maxConvexBodies = config.m_maxConvexShapes = bodies + 16;
    config.m_maxBroadphasePairs = config.m_maxContactCapacity = 16 * bodies + 1024;
    return config;
}

class Bullet : public Peer {
  public:
    explicit Bullet(const bench_task &task)
        : bodies(static_cast<int>(task.count) + 1), context(clade_device_cl_context(task.device)),
          device(clade_device_cl_id(task.device)), queue(clade_device_cl_queue(task.device)),
          narrowphase(context, device, queue, config_for(bodies)), broadphase(context, device, queue),
          tree(bodies),
          pipeline(context, device, queue, &narrowphase, &broadphase, &tree, config_for(bodies)) {
        size_t side = pile_side(task.count);
        int floor = add_box_shape(pile_body(side, 0)), box = add_box_shape(pile_body(side, 1));
        for (int i = 0; i < bodies; i++) {
            clade_vec3 at = pile_body(side, static_cast<size_t>(i)).position;
            const float position[] = {at.x, at.y, at.z, 0}, rotation[] = {0, 0, 0, 1};
            pipeline.registerPhysicsInstance(i > 0 ? 1 : 0, position, rotation, i > 0 ? box : floor, i,
                                             false);
        }
        pipeline.writeAllInstancesToGpu();
        narrowphase.writeAllBodiesToGpu();
        broadphase.writeAabbsToGpu();
    }

    void run() override {
        pipeline.stepSimulation(1.0F / 60);
        clFinish(queue);
    }

    void fetch(bench_output &output) override {
        narrowphase.readbackAllBodiesToCpu();
        for (int i = 0; i < bodies; i++)
            output.top = std::max(output.top, narrowphase.getBodiesCpu()[i].m_pos.y);
    }

  private:
    int add_box_shape(const clade_body_desc &body) {
        std::vector<float> corners;
        for (int corner = 0; corner < 8; corner++)
            for (int axis = 0; axis < 3; axis++)
                corners.push_back(corner >> axis & 1 ? 1 : -1);
        const float scale[] = {body.shape.half_extents.x, body.shape.half_extents.y,
                               body.shape.half_extents.z};
        return narrowphase.registerConvexHullShape(corners.data(), 3 * sizeof(float), 8, scale);
    }

    int bodies;
    cl_context context;
    cl_device_id device;
    cl_command_queue queue;
    b3GpuNarrowPhase narrowphase;
    b3GpuSapBroadphase broadphase;
    b3DynamicBvhBroadphase tree;
    b3GpuRigidBodyPipeline pipeline;
};

Peer *make(const bench_task &task) {
    b3SetCustomPrintfFunc([](const char *) {});
    b3SetCustomWarningMessageFunc([](const char *) {});
    b3OpenCLUtils::getNumPlatforms();         // loads Bullet's own table of OpenCL functions
    b3OpenCLUtils::setCachePath("/dev/null"); // or it leaves a kernel cache in the working directory
    return new Bullet(task);
}

bool takes(const bench_task *task) {
    return task->work == WORK_PILE;
}

} // namespace

const bench_contender bench_bullet = contender<make>("Bullet OpenCL", takes);
