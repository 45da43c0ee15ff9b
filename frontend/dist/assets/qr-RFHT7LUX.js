import{a as o}from"./chunk-JUHKQID2.js";import"./chunk-ENI7ZHR4.js";export{o as QrCode};
