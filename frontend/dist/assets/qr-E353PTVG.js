import{a as o}from"./chunk-ECCX4SPK.js";import"./chunk-BZ6SCJLH.js";export{o as QrCode};
